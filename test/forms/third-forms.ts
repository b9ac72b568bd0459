// Written after the second forms had been tried and the code mended, and before these were.
import { email, type FormPair, number, one, phrase, sentAt, some, sometimes, typed } from './invented-forms.js';

const yesNo = one('Yes|No|Not sure');
const likert = one('4|3|2|5 - Very much|1 - Not at all');
const uni = 'Engineering|Law|Medicine|Business|Humanities|Natural sciences';
const talen = 'Arabisch|Engels|Turks|Tigrinya|Oekraïens|Frans|Farsi';
const jaNee = one('Ja|Nee');
const berufe = 'Elektronik|Pflege|Gastronomie|Holztechnik|Büro und Verwaltung|Kfz|Einzelhandel|IT';
const wichtig = one('Wichtig|Sehr wichtig|Weniger wichtig|Unwichtig');
const oficios =
  'Compras|Acompañar al médico|Pasear|Leer, charlar o jugar a las cartas|Trámites por internet|Pequeños arreglos';
const siNo = one('Sí|No|No sé');
const 분야 = '백엔드|프론트엔드|디자인|기획|데이터 분석|마케팅';
const 예아니요 = one('예|아니요');
const dersler = 'Keman|Bağlama|Resim|Seramik|Tiyatro|Dans';
const evetHayır = one('Evet|Hayır');

export const THIRD_FORMS: FormPair[] = [
  {
    name: 'exchange students and buddies, in English',
    rows: [65, 28],
    noAnswers: [
      ['Start Date', 'Start Date', sentAt],
      ['End Date', 'End Date', sentAt],
      ['Collector ID', 'Collector ID', one('4101|4102')],
      ['IP Address', 'IP Address', phrase('203.0.113.1##')],
      ['Preferred name', 'Name', one('Mina|Oskar|Jo|Thandi|Ravi|Eli|Noor|Kit|Bea|Yuto|Ines|Cal')],
      ['What are your pronouns?', 'Pronouns', one('she/her|he/him|they/them')],
      [
        'May we share your details with your buddy?',
        'May we share your details with your buddy?',
        one('I consent|I do not consent'),
      ],
    ],
    questions: [
      ['Faculty you will join', 'What do you study?', one(uni)],
      [
        'Things you want to try',
        'What could you show someone?',
        some('Live music|Museums|Sport (football, rugby, cricket)|Pubs|Day trips|Cooking together', 4),
      ],
      ['How much do you enjoy... - Nights out', 'Rate your interest - Nights out', likert],
      ['How much do you enjoy... - The outdoors', 'Rate your interest - The outdoors', likert],
      ['How much do you enjoy... - Studying together', '', likert],
      ['', 'Rate your interest - Gaming', likert],
      ['Age', 'How old are you?', one('18-20|21-24|25-29|30+')],
      ['Usual bedtime', 'What is your usual bedtime?', one('11:00 PM|10:30 PM|12:00 AM|1:00 AM|11:30 PM')],
      ['Arrival date', '', phrase('2031-09-1#')],
      ['', 'Date of your last exam', phrase('2031-06-1#')],
      ['Have you been abroad before?', '', yesNo],
      ['', 'Have you been a buddy before?', yesNo],
    ],
  },
  {
    name: 'newcomers and language coaches, in Dutch',
    rows: [32, 20],
    noAnswers: [
      ['Tijdstempel', 'Tijdstempel', sentAt],
      ['E-mailadres', 'E-mailadres', email],
      ['Straat en huisnummer', 'Adres', phrase('Kerkstraat |Lindelaan |Molenweg |Dorpsplein ', '#|1#|2#')],
      ['Nationaliteit', 'Nationaliteit', one('Syrisch|Turks|Eritrees'), one('Nederlands|Turks')],
    ],
    questions: [
      [
        'Welke talen spreek je?',
        'Talenkennis naast Nederlands',
        some(talen, 2),
        some('Engels|Duits|Frans|Arabisch|Turks|Spaans', 3),
      ],
      [
        'Wat wil je oefenen?',
        'Waarmee kun je helpen?',
        some('Spreken|Lezen|Schrijven|Solliciteren|Inburgeringsexamen'),
      ],
      ['Wanneer kun je? [Maandag]', 'Beschikbaarheid [Maandag]', some('Ochtend|Middag|Avond', 2)],
      ['Wanneer kun je? [Woensdag]', 'Beschikbaarheid [Woensdag]', some('Ochtend|Middag|Avond', 2)],
      ['Wanneer kun je? [Zaterdag]', '', some('Ochtend|Middag|Avond', 2)],
      ['', 'Beschikbaarheid [Vrijdag]', some('Ochtend|Middag|Avond', 2)],
      ['Heb je kinderen?', 'Heb jij kinderen?', jaNee],
      ['Heb je werk?', '', jaNee],
      ['', 'Heb je een VOG?', jaNee],
    ],
  },
  {
    name: 'apprentices and firms, in German',
    rows: [110, 24],
    noAnswers: [
      ['Startzeit', 'Startzeit', sentAt],
      ['Fertigstellungszeit', 'Fertigstellungszeit', sentAt],
      [
        'Wie heißt du?',
        'Name der Ansprechperson',
        phrase('Finn |Emma |Leon |Mia |Deniz |Hanna ', 'Wolf|Yilmaz|Braun|Müller|Koch|Seidel'),
      ],
      ['Liegt eine Schwerbehinderung vor?', '', one('Nein|Ja')],
    ],
    questions: [
      [
        'Welche Bereiche interessieren dich?',
        'In welchen Berufsfeldern bilden Sie aus?',
        some(berufe, 3, ';'),
        some(berufe, 2, ';'),
      ],
      ['Dein Schulabschluss', 'Erwarteter Abschluss', one('Realschule|Hauptschule|Abitur|Fachabitur')],
      ['PLZ', 'Postleitzahl des Betriebs', one('04103|04109|04155|04229|04275|04315')],
      [
        'Deine Stärken',
        'Was sollten Bewerber mitbringen?',
        typed(some('Teamarbeit|Sorgfalt|Mathe|Geschick|Geduld|Pünktlichkeit|Kreativität')),
      ],
      ['Wie wichtig ist dir das Gehalt?', '', wichtig],
      ['', 'Wie wichtig sind Ihnen Noten?', wichtig],
      ['Note in Mathe', '', number(1, 5)],
      ['', 'Anzahl der Plätze', number(1, 5)],
      ['Hast du einen Führerschein?', 'Ist ein Führerschein nötig?', one('Nein|Ja')],
    ],
  },
  {
    name: 'older neighbours and companions, in Spanish',
    rows: [20, 26],
    noAnswers: [
      ['Marca temporal', 'Marca temporal', sentAt],
      ['Domicilio', '', phrase('Calle |Avenida |Plaza ', 'Mayor |del Sol |Real ', '#|1#')],
      ['Teléfono fijo', 'Número de móvil', phrase('91#######'), phrase('6########')],
      ['¿Tiene alguna discapacidad?', '', siNo],
    ],
    questions: [
      ['¿Qué ayuda necesita?', '¿En qué te gustaría colaborar?', some(oficios), some(oficios, 4)],
      [
        'Mejor momento del día',
        'Tu disponibilidad',
        one('Mañanas|Tardes|Fines de semana'),
        some('Mañanas|Tardes|Fines de semana', 2),
      ],
      [
        'Frecuencia de las visitas',
        '¿Cada cuánto podrías ir?',
        one('Una vez por semana|Dos veces por semana|Cada quince días'),
      ],
      [
        'Cuéntenos qué le gusta',
        'Háblanos de tus aficiones',
        sometimes(
          0.8,
          typed(
            phrase(
              'Me encanta |De joven me gustaba |Disfruto con ',
              'la zarzuela|el fútbol|la costura|el cine|la historia',
              ' y ',
              'las plantas|los toros|la cocina|el dominó',
              ' sobre todo| con mis nietos|',
            ),
          ),
        ),
        typed(
          phrase(
            'Me gusta mucho |Soy muy de |Dedico mi tiempo a ',
            'el cine|la música|el fútbol|la historia|correr',
            ' y ',
            'la cocina|los viajes|las plantas|las series',
            ' con amigos| los domingos|',
          ),
        ),
      ],
      ['¿Vive solo o sola?', '', siNo],
      ['', '¿Vives cerca del centro?', siNo],
      ['Año de nacimiento', '', number(1935, 1955)],
      ['', 'Año en que empezaste', number(2024, 2031)],
    ],
  },
  {
    name: 'makers and teams, in Korean',
    rows: [48, 12],
    noAnswers: [
      ['타임스탬프', '타임스탬프', sentAt],
      ['이름', '팀장 성함', phrase('김|이|박|최|한|오', '민준|서연|지호|하은|도윤')],
      ['연락처', '전화번호', phrase('010-####-####')],
      ['개인정보 수집에 동의하십니까?', '개인정보 수집에 동의하십니까?', 예아니요],
    ],
    questions: [
      ['맡고 싶은 역할', '필요한 포지션 (복수 선택)', one(분야), some(분야)],
      ['관심 주제', '프로젝트 분야', some('교육|환경|헬스케어|게임|금융'), one('교육|환경|헬스케어|게임|금융')],
      ['밤샘 작업 가능 여부', '밤샘 작업 가능 여부를 선택해 주세요', 예아니요],
      ['해커톤 경험이 있나요?', '', 예아니요],
      ['', '시제품이 있나요?', 예아니요],
      ['경력 (년)', '', number(0, 7)],
      ['', '현재 인원', number(1, 4)],
    ],
  },
  {
    name: 'children and art teachers, in Turkish',
    rows: [38, 11],
    noAnswers: [
      ['Zaman damgası', 'Zaman damgası', sentAt],
      [
        'Velinin adı soyadı',
        'Adınız Soyadınız',
        phrase('Ayşe |Mehmet |Elif |Can |Zeynep ', 'Kaya|Demir|Şahin|Aydın|Koç'),
      ],
      ['Cep telefonu', 'Telefon numaranız', phrase('05## ### ## ##')],
    ],
    questions: [
      ['Çocuğunuz hangi kursu istiyor?', 'Branşınız', some(dersler, 2), one(dersler)],
      [
        'İlçe',
        'Hangi ilçelerde ders verebilirsiniz?',
        typed(one('Kadıköy|Üsküdar|Maltepe|Ataşehir')),
        some('Kadıköy|Üsküdar|Maltepe|Ataşehir|Kartal'),
      ],
      ['Çocuğun yaşı', '', number(6, 14)],
      ['', 'Yaşınız', number(23, 55)],
      ['Daha önce ders aldı mı?', '', evetHayır],
      ['', 'Daha önce ders verdiniz mi?', evetHayır],
    ],
  },
];
