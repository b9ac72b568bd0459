// Written before the pairing of questions was, so they could not be shaped by how it fares.
import { email, type FormPair, number, one, phrase, sentAt, some, sometimes, typed } from './invented-forms.js';

const yesNo = one('Yes|No');
const animals = 'Dogs|Cats|Rabbits|Guinea pigs|Birds|Reptiles';
const towns = 'Otley|Ilkley|Bingley|Shipley|Keighley|Skipton|Baildon|Guiseley|Yeadon';
const materias = 'Matemáticas|Física|Química|Inglés|Lengua y literatura|Historia|Biología';
const barrios = 'Centro|Triana|Nervión|Macarena|Los Remedios|San Pablo';
const siNo = one('Sí|No');
const jaNein = one('Ja|Nein');
const oft = one('Nie|Selten|Manchmal|Oft|Immer');
const viertel = 'Südvorstadt|Plagwitz|Connewitz|Gohlis|Reudnitz|Zentrum|Lindenau';
const cultures = 'Tomates|Herbes aromatiques|Courges|Fleurs|Petits fruits|Pommes de terre|Salades';
const ouiNon = one('Oui|Non');
const jours = 'Lundi|Mardi|Mercredi|Jeudi|Vendredi|Samedi|Dimanche';
const gakki = 'ピアノ|ギター|バイオリン|ドラム|フルート|声楽';
const hai = one('はい|いいえ');
const tracks = 'Machine learning|Databases|Computer security|Human-computer interaction|Networks|Compilers|Robotics';
const agree = one('Agree|Strongly agree|Neutral|Disagree|Strongly disagree');

export const FIRST_FORMS: FormPair[] = [
  {
    name: 'pet owners and sitters, in English',
    rows: [45, 18],
    noAnswers: [
      ['Timestamp', 'Timestamp', sentAt],
      ['Email Address', 'Best e-mail to reach you', email],
      [
        'Who are you?',
        'Full name',
        phrase('Anna |Tom |Priya |Callum |Maeve |Idris |Zoe ', 'Holt|Patel|Okafor|Byrne|Smith|Nowak|Frey|Lund'),
      ],
      ['Where can we ring you?', 'Mobile', phrase('07700 900###|+44 7700 900###')],
      [
        'Where should the sitter come?',
        'Home address',
        phrase('1# |# |2# ', 'Mill |Church |Kirk |Bridge ', 'Lane|Street|Road'),
      ],
      ['I agree to the house rules', 'I agree to the house rules', yesNo],
    ],
    questions: [
      ['What pets do you have?', 'Which animals are you happy to look after?', some(animals, 2), some(animals, 5)],
      ['Nearest town', 'Where are you based?', typed(one(towns))],
      ['What sort of care do you need?', 'Services offered', some('Walks|Drop-in visits|Overnight stays|Day care')],
      ['Do you have a garden?', 'Do you have a garden at home?', yesNo],
      ['Is your pet on any tablets?', '', yesNo],
      ['', 'Do you drive?', yesNo],
      ['How many pets do you have?', '', number(1, 5)],
      ['', 'How many years have you been sitting?', number(0, 8)],
      ['Budget per day (£)', 'Your rate per day (£)', number(15, 45)],
      ['Which days do you need help?', '', some('Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday')],
      ['', 'Which days can you NOT do?', some('Sunday|Saturday|Monday|Tuesday|Wednesday|Thursday|Friday', 2)],
    ],
  },
  {
    name: 'pupils and tutors, in Spanish',
    rows: [60, 22],
    noAnswers: [
      ['Marca temporal', 'Marca temporal', sentAt],
      ['Dirección de correo electrónico', 'Correo', email],
      [
        'Nombre y apellidos del alumno',
        '¿Cómo te llamas?',
        phrase('Lucía |Iker |Nerea |Hugo |Aitana |Bruno ', 'Vidal |Ortega |Cano |Mena ', 'Soler|Pardo|Roca'),
      ],
      ['Teléfono de contacto', 'Móvil', phrase('6########|6## ## ## ##')],
      [
        '¿Algo más que debamos saber?',
        'Observaciones',
        sometimes(0.3, one('No, gracias|Nada más|Muchas gracias por todo|Llamad por la tarde')),
      ],
      ['Sexo', 'Género', one('Mujer|Hombre|Prefiero no decirlo')],
    ],
    questions: [
      [
        '¿En qué asignaturas necesitas apoyo?',
        '¿Qué materias puedes impartir?',
        some(materias),
        sometimes(0.9, some(materias), one('Latín|Dibujo técnico')),
      ],
      [
        'Curso actual',
        'Niveles a los que das clase',
        one('ESO|Bachillerato|Primaria|Universidad'),
        some('Primaria|ESO|Bachillerato|Universidad'),
      ],
      ['¿En qué barrio vives?', 'Zonas a las que te desplazas', one(barrios), some(barrios, 4)],
      [
        'Modalidad preferida',
        '¿Cómo das las clases?',
        one('Presencial|En línea|Me da igual'),
        one('Presencial|En línea'),
      ],
      ['¿Has repetido curso?', '', siNo],
      ['', '¿Tienes coche?', siNo],
      ['Horas por semana', '¿Cuántas horas por semana tienes?', number(1, 6), number(2, 12)],
      ['Nota media del último trimestre', '', number(3, 9)],
      ['', 'Años de experiencia', number(0, 10)],
    ],
  },
  {
    name: 'lodgers and shared flats, in German',
    rows: [80, 30],
    noAnswers: [
      ['Zeitstempel', 'Zeitstempel', sentAt],
      ['E-Mail-Adresse', 'E-Mail', email],
      [
        'Vor- und Nachname',
        'Ansprechperson',
        phrase('Jonas |Lena |Malte |Svenja |Paul |Ronja ', 'Krüger|Beck|Schmidt|Voigt|Haas|Thiele|Ott'),
      ],
      ['Handynummer', 'Telefon', phrase('0151 #######|0176/########')],
      ['Datenschutzerklärung', 'Datenschutzerklärung gelesen', one('Ich stimme zu')],
    ],
    questions: [
      ['Wo möchtest du wohnen?', 'In welchem Stadtteil liegt die WG?', some(viertel, 3, ';'), one(viertel)],
      ['Wie oft? [Gemeinsam kochen]', 'Wie häufig kommt das bei euch vor? [Gemeinsam kochen]', oft],
      ['Wie oft? [Partys]', 'Wie häufig kommt das bei euch vor? [Partys]', oft],
      ['Wie oft? [Übernachtungsgäste]', 'Wie häufig kommt das bei euch vor? [Übernachtungsgäste]', oft],
      ['Wie oft? [Homeoffice]', '', oft],
      ['', 'Wie häufig kommt das bei euch vor? [Putzplan]', oft],
      ['Rauchst du?', 'Wird bei euch geraucht?', jaNein],
      ['Hast du Haustiere?', '', jaNein],
      ['', 'Hat jemand eine Allergie gegen Haustiere?', jaNein],
      ['Ernährung', 'Wie esst ihr?', one('Alles|Vegetarisch|Vegan')],
      ['Maximale Miete', 'Miete warm', number(280, 520)],
      ['', 'Zimmergröße in m²', number(9, 28)],
      ['Dein Alter', '', number(18, 33)],
      [
        'Erzähl etwas über dich',
        'Beschreibt eure WG',
        typed(
          phrase(
            'Ich mag |Ich liebe |In meiner Freizeit gibt es ',
            'Klettern|Brettspiele|Konzerte|Radtouren|Yoga',
            ' und ',
            'Filmabende|Flohmärkte|Wandern|Backen',
            '.|, studiere noch.|, arbeite im Schichtdienst.',
          ),
        ),
        typed(
          phrase(
            'Wir sind zu dritt und mögen |Bei uns gibt es oft |Altbau mit Balkon, wir lieben ',
            'Brettspiele|Filmabende|Konzerte|Backen',
            ' und ',
            'Wandern|Klettern|Tatort|Radtouren',
            '.|, keine Zweck-WG.',
          ),
        ),
      ],
    ],
  },
  {
    name: 'gardeners and gardens, in French',
    rows: [25, 12],
    noAnswers: [
      ['Horodateur', 'Horodateur', sentAt],
      ['Prénom', 'Votre prénom', one('Léa|Hugo|Maëlle|Yanis|Odile|Bastien|Inès|Côme|Nadia|Loïc')],
      ['Nom', 'Nom', one('Morel|Garnier|Faure|Roux|Blanc|Guérin|Perrin|Colin|Vidal|Picard|Roche')],
      ['', 'Où se trouve le jardin ?', phrase('1# |# ', 'rue |chemin |avenue ', 'des Lilas|Pasteur|du Moulin|Carnot')],
      ['Courriel', 'Adresse e-mail', email],
    ],
    questions: [
      ["Qu'aimeriez-vous faire pousser ?", 'Cultures possibles sur votre terrain', some(cultures, 4)],
      ['Vos disponibilités', 'Quels jours le jardin est-il accessible ?', some(jours, 3), some(jours, 6)],
      ['Votre commune', 'Commune du jardin', typed(one('Rezé|Nantes|Orvault|Vertou|Bouguenais'))],
      ['Commune où vous travaillez', '', typed(one('Nantes|Rezé|Carquefou|Orvault|Vertou'))],
      ['Jardinez-vous en bio ?', 'Le jardin est-il en bio ?', ouiNon],
      ['Avez-vous vos outils ?', '', ouiNon],
      ['', "Y a-t-il un point d'eau ?", ouiNon],
      ['Surface souhaitée (m²)', 'Surface disponible (m²)', number(10, 120)],
      ['Votre niveau en jardinage (1 à 5)', '', number(1, 5)],
      ['', 'Ensoleillement (1 à 5)', number(1, 5)],
    ],
  },
  {
    name: 'music pupils and teachers, in Japanese',
    rows: [40, 15],
    noAnswers: [
      ['タイムスタンプ', 'タイムスタンプ', sentAt],
      ['お名前', '氏名', phrase('佐藤 |森 |石川 |前田 |田中 |岡本 ', '葵|蓮|陽菜|大和|結衣|湊|凛')],
      ['メールアドレス', 'メールアドレス', email],
      ['電話番号', 'ご連絡先', phrase('090-####-####|080########')],
      ['性別', '性別', one('女性|男性|回答しない')],
    ],
    questions: [
      ['習いたい楽器は何ですか', '指導できる楽器を選んでください', one(gakki), some(gakki, 2)],
      ['好きなジャンル', '得意な分野（複数選択可）', some('クラシック|ジャズ|ポップス|ロック|アニメソング')],
      ['希望の時間帯', 'レッスン可能な時間', some('平日午前|平日午後|平日夜|土日')],
      ['オンラインレッスンは可能ですか', 'オンラインレッスンは可能でしょうか', hai],
      ['楽器を持っていますか', '', hai],
      ['', '音楽大学を卒業しましたか', hai],
      ['年齢', '', number(8, 60)],
      ['', '指導年数', number(1, 30)],
    ],
  },
  {
    name: 'papers and reviewers, from Qualtrics',
    rows: [120, 35],
    noAnswers: [
      ['StartDate', 'StartDate', sentAt],
      ['EndDate', 'EndDate', sentAt],
      ['Status', 'Status', one('IP Address|Survey Preview')],
      ['IPAddress', 'IPAddress', phrase('192.0.2.1##|198.51.100.#')],
      ['Progress', 'Progress', one('100|100|100|80|45')],
      ['Duration (in seconds)', 'Duration (in seconds)', number(60, 900)],
      ['Finished', 'Finished', one('True|True|False')],
      ['LocationLatitude', 'LocationLatitude', phrase('4#.####')],
      ['LocationLongitude', 'LocationLongitude', phrase('-7#.####')],
      ['DistributionChannel', 'DistributionChannel', one('anonymous|email')],
      ['UserLanguage', 'UserLanguage', one('EN|FR')],
      ['Q9', 'Q9', one('Woman|Man|Non-binary')],
    ],
    questions: [
      ['Q1: Primary area of the paper', 'Q2: Your areas of expertise', one(tracks), some(tracks, 3, ',')],
      [
        'Q2: Methods used',
        'Q4: Which methods can you judge?',
        some('Formal proof|User study|Benchmarks|Simulation|Field deployment', 2, ','),
      ],
      ['Q3: Is the first author a student?', '', yesNo],
      ['', 'Q3: Have you reviewed for us before?', yesNo],
      ['', 'Q1: Career stage', one('Postdoc|Faculty|Industry|PhD student')],
      ['Q4: The paper is ready for publication', '', agree],
      ['', 'Q5: I enjoy reviewing', agree],
      ['Q5: Number of pages', '', number(4, 14)],
      ['', 'Q6: Number of papers you can take', number(2, 10)],
    ],
  },
];
