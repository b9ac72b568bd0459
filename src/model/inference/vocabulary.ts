// What inference knows of each language. Phrases are parted by commas, and their case and accents do not matter.
// `*` stands for the rest of a word. A phrase after `=` has other meanings, so it counts only where a header says
// nothing else: "Your address", but not "What should we address?".

export interface Vocabulary {
  /** Words that say nothing of a question's subject. They are parted by spaces. */
  filler: string;
  /** Whose name or address is asked for. */
  person: string;
  // What a header asks for.
  sent: string;
  name: string;
  email: string;
  phone: string;
  address: string;
  consent: string;
  remarks: string;
  sensitive: string;
  /** "Age" and "How old are you?" are one question with no word in common. */
  age: string;
  /** How many partners someone can take. */
  capacity: string;
  /** "A mentor of the same gender" asks for no gender. */
  same: string;
  /** That more than one box may be ticked. */
  several: string;
  /** What is not wanted, or a limit: likeness to it is no good match. */
  contrary: string;
  // What a cell says.
  /** A step of a rating. */
  scale: string;
  /** An option that any question may have. */
  other: string;
  street: string;
  /** An answer to a sensitive question. */
  trait: string;
}

export const VOCABULARY: Record<string, Vocabulary> = {
  english: {
    filler:
      'a about all also am an and any apply are as at be been by can choose could describe did do does enter for from give had has have here how i if in into is it its many me much my of on optional or our please provide s select should so some tell that the their them there these they this tick to us was we were what when where which who will with would write you your yourself',
    person:
      'applicant, attendee, best, buddy, business, candidate, client, coach, contact, current, customer, employee, guest, home, host, legal, member, mentee, mentor, owner, participant, patient, person, personal, player, preferred, primary, recipient, respondent, student, teacher, tutor, volunteer, work',
    sent: 'timestamp, time stamp, completion time, last modified*, recorded date, submission date, submission time, submit date, date submitted, submitted at, submitted on, today s date, date signed, =submitted, =created, =updated, =modified, =date created, =date modified, =last updated',
    name: '=name, =names, first name, firstname, last name, lastname, full name, fullname, given name*, family name, middle name, maiden name, nick name, nickname, surname, forename*, user name, username, display name, screen name, fname, lname, f name, l name, your name, call you, like to be called, =signature, =initials',
    email: 'email address, e mail address, email, e mail, =mail',
    phone: '*phone, mobile, cell, tel, fax, whatsapp, whats app, wechat, we chat, contact number, contact no',
    address:
      '=address, =street, street address, home address, your address, mailing address, postal address, address line, =address 1, =address 2',
    consent:
      'consent*, i agree, i accept, i confirm, i have read, i understand, you agree to, terms and conditions, terms of use, terms of service, privacy, gdpr, data protection, code of conduct, newsletter, mailing list, opt in, permission, may we, can we',
    remarks:
      'anything else, other comments, any comments, further comments, additional comments, any questions, hear about, emergency contact*, next of kin, shirt size, hear of, find out about us',
    sensitive:
      'sex, gender, pronoun*, sexual*, lgbt*, transgender, =orientation, =race, racial, ethnic*, caste, nationality, citizenship, immigration status, religio*, faith, =politics, =party, political view*, political affiliation, political party, political leaning, union member*, =health, health condition*, health status, health issue*, =medical, medical condition*, medical history, medication*, diagnos*, =disease*, disabilit*, disabled, pregnan*, hiv, criminal record, conviction*, marital',
    age: 'age, how old',
    capacity: 'capacity, max, maximum, at most, how many, places, slots, seats, quota',
    same: 'same',
    several: 'all that apply, up to, pick two, pick three, choose two, choose three, select all, tick all, check all',
    contrary:
      'not, cannot, can t, don t, won t, never, unable, unavailable, avoid*, dislike*, least, except, allerg*, min, max, minimum, maximum',
    scale:
      '*agree, neutral, never, rarely, sometimes, often, always, very, somewhat, slightly, extremely, not at all, *important, *satisfied, *likely, maybe, not sure, unsure',
    other: 'other, none, any, all, both, either, no preference, don t mind',
    street:
      'street, st, road, rd, avenue, ave, lane, ln, drive, dr, boulevard, blvd, way, close, court, place, terrace',
    trait:
      'm, f, male, female, man, woman, men, women, non binary, nonbinary, he him, she her, they them, gay, lesbian, bisexual, heterosexual, =straight, christian*, catholic*, protestant, muslim, islam, jewish, judaism, hindu*, buddhis*, sikh*, atheis*, agnostic*, hispanic*, latino, caucasian, african american, black or african american, asian, =white, =black, =mixed, =other, =none, =prefer not to say',
  },
  spanish: {
    filler:
      'a al como con cual cuales cuando cuantas cuantos de del donde e el en eres es escribe esta estas favor gustaria indica la las le lo los marca mas mi o para por puede puedes que quieres se selecciona si sobre su sus te tiene tienes todas tu tus un una usted y',
    person: 'alumno, alumna, contacto, estudiante, participante, voluntario',
    sent: 'marca temporal, marca de tiempo, hora de finalizacion, fecha de envio, ultima modificacion',
    name: '=nombre, =nombres, nombre completo, apellido*, tu nombre, te llamas',
    email: 'direccion de correo electronico, correo electronico, correo',
    phone: 'telefono, movil, celular',
    address: '=direccion, domicilio, direccion postal',
    consent:
      'acepto, aceptas, autorizo, autorizas, consiento, privacidad, proteccion de datos, terminos y condiciones, podemos',
    remarks:
      'algo mas, algun comentario, otros comentarios, observaciones, contacto de emergencia, talla de camiseta, nos conociste, te enteraste, nos has conocido',
    sensitive:
      'sexo, =genero, identidad de genero, pronombre*, =raza, etnia, etnico, nacionalidad, discapacidad*, =salud, =enfermedad*, ideologia, estado civil',
    age: 'edad, cuantos anos tienes',
    capacity: 'capacidad, maximo, cuantos, cuantas, plazas, cupo*',
    same: 'mismo, misma',
    several: 'todas las que, todos los que, varias, elige dos, elige hasta',
    contrary: 'no puedes, no quieres, no te, evitar, minim*, maxim*',
    scale: 'acuerdo, desacuerdo, nunca, a veces, a menudo, siempre, muy, nada, poco, bastante, mucho, tal vez, quizas',
    other: 'otro, otra, otros, ninguno, ninguna, ambos, me da igual',
    street: 'calle, avenida, avda, plaza, paseo, carrera',
    trait: 'hombre, mujer, masculino, femenino, no binari*, catolic*, cristian*, musulman*, ateo, =otro',
  },
  portuguese: {
    filler:
      'ao as com da das dos em gostaria na nas no nos onde os ou pode quais qual quando quer seu seus sua suas tem um uma voce',
    person: 'aluno, aluna, contato, contacto',
    sent: 'carimbo de data hora, hora de conclusao, data de envio',
    name: '=nome, nome completo, sobrenome, apelido, seu nome',
    email: 'endereco de e mail, endereco de email',
    phone: 'telefone, telemovel',
    address: '=endereco, endereco residencial, endereco completo, morada',
    consent: 'aceito, concordo com, concorda com, privacidade, lgpd, termos de uso, autoriza',
    remarks:
      'algo mais, algum comentario, observacoes, contato de emergencia, contacto de emergencia, tamanho da camiseta, ficou sabendo, nos conheceu',
    sensitive: '=raca, cor raca, nacionalidade, religiao, deficiencia, =saude',
    age: 'idade, quantos anos voce tem, quantos anos tem',
    capacity: 'capacidade, maximo, quantos, quantas, vagas',
    same: 'mesmo, mesma',
    several: 'todas que, mais de uma',
    contrary: 'nao',
    scale: 'concordo, discordo, raramente, as vezes, sempre, muito, pouco, talvez',
    other: 'outro, outra, outros, nenhum, tanto faz',
    street: 'rua, travessa, alameda',
    trait: 'homem, mulher, feminino, evangelic*, espirita, parda, pardo, =branca, =preta, =outro',
  },
  french: {
    filler:
      'au aux avec avez ce ces cochez combien comment d dans des du elle est et etes il indiquez j je l les merci mon ou par pour pouvez qu quand quel quelle quelles quels qui quoi sont souhaitez sur ta tes ton une vos votre voulez vous',
    person: 'eleve, etudiant, benevole',
    sent: 'horodat*, heure de fin de saisie, date de soumission, derniere modification',
    name: '=nom, prenom*, nom de famille, nom complet, votre nom',
    email: 'adresse e mail, adresse mail, adresse electronique, courriel',
    phone: 'portable',
    address: '=adresse, adresse postale',
    consent:
      'j accepte, j autorise, acceptez vous, rgpd, confidentialite, donnees personnelles, pouvons nous, autorisez vous',
    remarks:
      'autre chose, remarque*, un commentaire, en cas d urgence, contact d urgence, taille de t shirt, entendu parler, nous avez vous connu*',
    sensitive: 'sexe, sexuel*, votre genre, civilite, ethni*, nationalite, handicap*, =sante, =maladie*',
    age: 'quel age',
    capacity: 'capacite, maximum, combien',
    same: 'meme',
    several: 'plusieurs',
    contrary: 'pas, eviter, indisponib*',
    scale: 'accord, jamais, rarement, parfois, souvent, toujours, tres, peu, plutot, pas du tout, peut etre',
    other: 'autre, aucun, aucune, peu importe',
    street: 'rue, chemin, allee, impasse, quai',
    trait: 'homme, femme, masculin, feminin, non binaire, madame, monsieur, chretien*, athee, =autre',
  },
  german: {
    filler:
      'an auf aus bei bist bitte das dein deine deinen dem den der dich die dir du ein eine einen fur haben hast ich ihnen ihr ihre im ist kannst konnen lautet mit mochten mochtest oder sie sind und uber viel viele von wann welche welchem welchen welcher welches wie wo zu zum zur',
    person: 'schuler, teilnehmer',
    sent: 'zeitstempel, fertigstellungszeit, abschlusszeit, letzten anderung, eingereicht am',
    name: 'vorname*, nachname*, familienname, vollstandiger name, dein name, ihr name, heißt du, heißen sie',
    email: 'e mail adresse, mailadresse',
    phone: 'telefon*, handy*, mobil*, rufnummer',
    address: 'anschrift, wohnadresse, =straße, =strasse, hausnummer',
    consent:
      'einwilligung*, einverstand*, datenschutz*, dsgvo, ich stimme, ich akzeptiere, teilnahmebedingungen, durfen wir',
    remarks:
      'sonst noch, anmerkung*, bemerkung*, notfallkontakt*, shirt große, shirt grosse, aufmerksam geworden, von uns erfahren',
    sensitive:
      'geschlecht*, anrede, konfession, staatsangehorigkeit, nationalitat, *behinderung, =gesundheit*, *erkrankung*, familienstand',
    age: 'alter, wie alt',
    capacity: 'kapazitat, maximal*, hochstens, wie viele, platze',
    same: 'gleiche*, selbe*',
    several: 'mehrfach*, bis zu',
    contrary: 'nicht, kein*, vermeiden, mindest*, hochst*',
    scale: 'stimme, trifft, nie, selten, manchmal, oft, immer, sehr, eher, *wichtig, vielleicht',
    other: 'sonstige*, andere*, keine, egal, beides',
    street: '*straße, *strasse, *str, *weg, *platz, *gasse, *allee',
    trait: 'mannlich, weiblich, divers, mann, frau, herr, w, katholisch, evangelisch, muslimisch, konfessionslos',
  },
  italian: {
    filler: 'che chi cosa dei della di dove gli hai nel per puoi quale quali sei ti tua tuo vorresti',
    person: 'studente, partecipante',
    sent: 'informazioni cronologiche, ora di completamento',
    name: 'cognome, tuo nome, ti chiami',
    email: 'indirizzo email, indirizzo e mail, posta elettronica',
    phone: 'cellulare, recapito',
    address: '=indirizzo, indirizzo di residenza',
    consent: 'acconsento, accetto, autorizzo, consenso, trattamento dei dati, possiamo',
    remarks: 'altri commenti, osservazioni, contatto di emergenza, taglia della maglietta, ci hai conosciut*',
    sensitive: 'sesso, =genere, sessual*, nazionalita, cittadinanza, disabilita, =salute',
    age: 'eta, quanti anni hai',
    capacity: 'capacita, massimo, quanti, quante, posti',
    same: 'stesso, stessa',
    several: 'piu risposte, fino a',
    contrary: 'non puoi, non vuoi, evitare, massim*',
    scale: 'accordo, mai, a volte, spesso, molto, abbastanza, per niente, forse',
    other: 'altro, nessuno, indifferente',
    street: 'via, viale, piazza, corso',
    trait: 'uomo, donna, maschio, femmina, maschile, femminile, cattolic*, =altro',
  },
  dutch: {
    filler: 'ben bent een en heb hebt het hoe jij jouw kun met op uw van voor waar wanneer wat welk welke wil',
    person: 'deelnemer, leerling',
    sent: 'tijdstempel, tijd van voltooien',
    name: '=naam, voornaam, achternaam, volledige naam',
    email: 'e mailadres',
    phone: 'telefoon*, mobiel*',
    address: '=adres, =straat, huisnummer',
    consent: 'akkoord, toestemming, mogen we, mogen wij',
    remarks: 'opmerking*, noodcontact*, shirtmaat, over ons gehoord',
    sensitive: 'geslacht, religie, geloof, nationaliteit, =gezondheid',
    age: 'leeftijd, hoe oud',
    capacity: 'capaciteit, maximaal, hoeveel, plaatsen',
    same: 'hetzelfde, dezelfde',
    several: 'meerdere',
    contrary: 'niet, geen',
    scale: 'eens, oneens, nooit, soms, vaak, altijd, misschien',
    other: 'anders, geen voorkeur',
    street: '*straat, *laan, *gracht, *plein',
    trait: 'vrouw, =anders',
  },
  polish: {
    filler: 'co czy gdzie jak jaka jaki jakie jakich jest kiedy masz podaj sie twoj twoja twoje w z',
    person: 'uczestnika, kontaktowy',
    sent: 'sygnatura czasowa, godzina ukonczenia',
    name: 'imie, nazwisko',
    email: 'adres e mail',
    phone: 'komork*',
    address: 'adres zamieszkania, =ulica',
    consent: 'zgoda, zgode, rodo, akceptuje, czy mozemy',
    remarks: 'uwagi, kontakt alarmowy, rozmiar koszulki, skad wiesz o',
    sensitive: 'płec, wyznanie, religia, narodowosc, niepełnospraw*',
    age: 'wiek, ile masz lat',
    capacity: 'maksymaln*, ilu, ile, limit, miejsc*',
    same: 'tej samej',
    several: 'kilka',
    contrary: 'nie',
    scale: 'zgadzam, nigdy, rzadko, czasami, czesto, zawsze, bardzo, raczej',
    other: 'inne, brak',
    street: 'ul, ulica, aleja',
    trait: 'kobieta, mezczyzna',
  },
  turkish: {
    filler: 'bir hangi icin ile lutfen mi mı mu misiniz mısınız musunuz nasıl ne nedir ve veya',
    person: 'ogrenci, katılımcı',
    sent: 'zaman damgası, tamamlama saati',
    name: '=ad, =adı, adınız, soyad*, =isim, isminiz, soyisim',
    email: 'e posta adresi, e posta, eposta',
    phone: 'cep',
    address: '=adresiniz, ev adresi*',
    consent: 'kabul ediyorum, onaylıyorum, kvkk, acık rıza',
    remarks: 'eklemek istedig*, acil durum*, tisort beden*, nereden duydunuz',
    sensitive: 'cinsiyet*, =din, dininiz, uyruk, uyrug*, etnik, engel durumu',
    age: 'yas, yasınız, kac yasında*',
    capacity: 'kapasite*, kontenjan*, en fazla, kac',
    same: 'aynı',
    several: 'birden fazla',
    contrary: 'degil, olmayan, olmadıg*, en az, en fazla',
    scale: 'katılıyorum, katılmıyorum, asla, nadiren, bazen, sık sık, her zaman, belki',
    other: 'diger, fark etmez',
    street: 'sokak, sok, cadde*, cad, mah, mahallesi',
    trait: 'kadın, erkek',
  },
  indonesian: {
    filler: 'anda apa apakah atau bagaimana bisa dan dari dengan ingin kamu kapan mana saja untuk yang',
    person: 'peserta, siswa',
    sent: 'cap waktu, stempel waktu, waktu selesai',
    name: '=nama, nama lengkap, nama depan, nama belakang, nama panggilan',
    email: 'alamat email, surel',
    phone: 'telepon, ponsel, hp, wa',
    address: '=alamat, alamat rumah, alamat lengkap',
    consent: 'persetujuan, menyetujui, saya setuju',
    remarks: 'komentar lain, catatan tambahan, kontak darurat, ukuran kaos',
    sensitive: 'jenis kelamin, agama, =suku, kewarganegaraan, disabilitas',
    age: 'usia, umur',
    capacity: 'kapasitas, maksimal, kuota, berapa',
    same: 'yang sama',
    several: 'lebih dari satu',
    contrary: 'tidak, maksimal',
    scale: 'setuju, pernah, jarang, kadang, sering, selalu, sangat, mungkin',
    other: 'lainnya',
    street: 'jalan, jl',
    trait: 'laki laki, perempuan, pria, wanita, kristen, katolik',
  },
  russian: {
    filler:
      'бы в вам вас ваш ваша ваше ваши вы где для и или как какая какие каких какой когда ли можете на о по с у укажите хотели хотите что',
    person: 'контактный, участника, студента',
    sent: 'отметка времени, время выполнения, время создания, дата отправки',
    name: '=имя, ваше имя, фамилия, отчество, фио, вас зовут',
    email: 'адрес электронной почты, электронная почта, почта',
    phone: 'телефон*',
    address: '=адрес, домашний адрес, адрес проживания',
    consent: 'согласие, согласен на, согласна на, персональных данных',
    remarks: 'что то еще, примечани*, экстренный контакт, размер футболки, узнали о',
    sensitive: '=пол, гендер*, национальность, гражданство, религи*, вероисповедание, инвалидность, =здоровье',
    age: 'возраст, сколько вам лет, сколько тебе лет',
    capacity: 'максимум, сколько, мест, квота',
    same: 'того же',
    several: 'несколько',
    contrary: 'не, минимальн*, максимальн*',
    scale: 'соглас*, никогда, редко, иногда, часто, всегда, очень, скорее, возможно',
    other: 'другое, неважно',
    street: 'ул, улица, проспект, пер',
    trait: 'мужской, женский, мужчина, женщина, м, ж, муж, жен, православ*, ислам',
  },
  arabic: {
    filler: 'أو أي أين إلى التي الذي على عن في كيف ما متى من هل هو هي',
    person: 'الطالب, المشارك',
    sent: 'طابع زمني, الطابع الزمني, وقت الإكمال',
    name: '=الاسم, =اسم, اسمك, الاسم الكامل, الاسم الأول, الاسم الثلاثي, اسم العائلة',
    email: 'عنوان البريد الإلكتروني, البريد الإلكتروني',
    phone: '*هاتف*, *جوال*',
    address: '=العنوان, عنوانك, عنوان السكن',
    consent: 'أوافق على, الموافقة, الخصوصية',
    remarks: 'ملاحظات, للطوارئ, كيف سمعت',
    sensitive: 'الجنس, الجنسية, الديانة, =الدين, =العرق, *إعاقة',
    age: 'العمر, عمرك',
    capacity: 'الحد الأقصى, كم, السعة',
    same: 'نفس',
    several: 'أكثر من خيار',
    contrary: 'لا, غير',
    scale: 'أوافق, موافق, أبدا, نادرا, أحيانا, غالبا, دائما, ربما',
    other: 'أخرى',
    street: 'شارع',
    trait: 'ذكر, أنثى, مسلم*, مسيحي*',
  },
  hindi: {
    filler: 'अपना आप आपका आपकी आपके और कब का कि किस की के कैसे को कौन क्या में या से है हैं',
    person: 'छात्र, प्रतिभागी',
    sent: 'टाइमस्टैम्प, टाइमस्टैंप',
    name: '=नाम, पूरा नाम, उपनाम',
    email: 'ईमेल पता, ईमेल',
    phone: 'फ़ोन, फोन, मोबाइल',
    address: '=पता, घर का पता',
    consent: 'सहमति, गोपनीयता',
    remarks: 'टिप्पणी, आपातकालीन संपर्क',
    sensitive: 'लिंग, धर्म, जाति, राष्ट्रीयता, विकलांग*',
    age: 'आयु, उम्र',
    capacity: 'अधिकतम, कितने, क्षमता',
    same: 'समान',
    several: 'एक से अधिक',
    contrary: 'नहीं',
    scale: 'सहमत, असहमत, कभी, अक्सर, हमेशा, शायद',
    other: 'अन्य',
    street: 'मार्ग, रोड',
    trait: 'पुरुष, महिला, स्त्री, हिंदू, हिन्दू, मुस्लिम, सिख, ईसाई',
  },
  chinese: {
    filler: '你 您 的 是 什么 什麼 哪些 哪个 请问 请 請 填写 选择 可以 希望 吗 嗎 是否',
    person: '学生, 联系, 聯絡',
    sent: '时间戳记, 時間戳記, 时间戳, 提交时间, 提交答卷时间, 完成时间',
    name: '姓名, =名字, =姓, =名, 昵称, 暱稱',
    email: '电子邮件地址, 电子邮件, 電子郵件, 邮箱',
    phone: '电话, 電話, 手机, 手機, 联系方式',
    address: '=地址, 住址, 通讯地址, 家庭地址',
    consent: '我同意, 是否同意, 隐私, 隱私, 我已阅读',
    remarks: '备注, 備註, 其他意见, 紧急联系, 緊急聯絡, 如何得知',
    sensitive: '性别, 性別, 性取向, =民族, 种族, 種族, 宗教, 国籍, 國籍, 政治面貌, 残疾, 健康状况, 婚姻状况',
    age: '年龄, 年齡, 几岁, 幾歲',
    capacity: '最多, 名额, 名額, 多少, 几位, 幾位',
    same: '相同, 同性',
    several: '多选, 複選, 最多',
    contrary: '不能, 不想, 不方便, 不喜欢, 无法, 最低, 最高',
    scale: '同意, 非常, 比较, 一般, 从不, 偶尔, 经常, 总是, 重要, 满意',
    other: '其他, 无, 都可以',
    street: '路, 街, 号',
    trait: '男, 女, 男性, 女性, 男生, 女生, 佛教, 基督教, =其他',
  },
  japanese: {
    filler: 'あなた ください 教えて 選んで 入力して です ます は を の に が か お ご',
    person: '参加者, 連絡先',
    sent: 'タイムスタンプ, 完了時刻, 回答日時, 送信日時, 最終変更時刻',
    name: '氏名, =名前, お名前, ふりがな, フリガナ, ニックネーム',
    email: 'メールアドレス, メール',
    phone: '携帯',
    address: '住所',
    consent: '同意し, 同意す, 個人情報, 利用規約',
    remarks: '備考, ご意見, ご質問, 緊急連絡, どこで知, 何で知',
    sensitive: '人種, 障害の有無, 障がい, 持病, 健康状態',
    age: '年齢, 何歳',
    capacity: '定員, 最大, 何人, 何名',
    same: '同じ',
    several: '複数, つまで',
    contrary: 'ない, 苦手, 不可, 上限, 下限',
    scale: '思う, 思わない, とても, やや, あまり, どちらとも, 全く, 時々, いつも',
    other: 'その他, なし, 特になし',
    street: '丁目, 番地',
    trait: '=その他, =回答しない',
  },
  korean: {
    filler: '귀하의 당신의 무엇입니까 무엇인가요 선택해 어떤 입력해 주세요',
    person: '참가자, 학생',
    sent: '타임스탬프, 완료 시간, 제출 시간',
    name: '=이름*, 성명*, 성함*',
    email: '이메일 주소, 이메일*',
    phone: '전화*, 연락처*, 휴대폰*',
    address: '=주소*',
    consent: '동의합니다, 동의하십니까, 개인정보*',
    remarks: '비고, 기타 의견, 비상 연락*, 비상연락*, 알게 되*',
    sensitive: '성별*, 종교*, 국적*, 인종*, 장애*',
    age: '나이*, 연령*, 몇 살*',
    capacity: '정원, 최대, 몇 명*',
    same: '같은',
    several: '복수*, 중복*',
    contrary: '않*, 없는, 불가*, 최소, 최대',
    scale: '그렇다, 아니다, 매우, 보통*, 전혀, 가끔, 자주, 항상',
    other: '기타, 없음, 상관없음',
    street: '*번길, *대로',
    trait: '남성, 여성, 남자, 여자, 남, 여, 기독교, 불교, 천주교, =기타',
  },
};
