// Written after the first forms had been tried and the code mended, and before these were.
import { email, type FormPair, number, one, phrase, sentAt, some, sometimes, typed } from './invented-forms.js';

const yesNo = one('Yes|No');
const causas = 'Educação|Meio ambiente|Animais|Idosos|Cultura|Combate à fome';
const turnos = 'Manhã|Tarde|Noite|Fim de semana';
const simNao = one('Sim|Não');
const lingue = 'Inglese|Spagnolo|Tedesco|Francese|Cinese|Arabo';
const районы = 'Центральный|Ленинский|Советский|Кировский|Заречный';
const даНет = one('Да|Нет');
const 方向 = '计算机视觉|自然语言处理|数据库|网络安全|机器人|推荐系统';
const 是否 = one('是|否');
const sectors = 'Fintech|Health care|Climate|Education|Logistics|Retail|Developer tools';
const countries = 'Germany|France|Spain|Poland|Sweden|Ireland|Portugal';
const hobbies = 'chess|baking|running|knitting|board games|hiking|film|gardening|singing|football|reading|cycling';
const lajit = 'Tennis|Sulkapallo|Padel|Squash|Pöytätennis';
const kylläEi = one('Kyllä|Ei');

export const SECOND_FORMS: FormPair[] = [
  {
    name: 'volunteers and charities, in Portuguese',
    rows: [70, 14],
    noAnswers: [
      ['Carimbo de data/hora', 'Carimbo de data/hora', sentAt],
      [
        'Qual é o seu nome?',
        'Nome do responsável',
        phrase('João |Beatriz |Caio |Marina |Ana |Davi ', 'Silva|Teixeira|Santos|Moura|Rocha|Lima'),
      ],
      ['WhatsApp', 'Telefone', phrase('(11) 9####-####')],
      ['Religião', 'Religião', one('Católica|Evangélica|Nenhuma|Espírita')],
    ],
    questions: [
      ['Quais causas te interessam?', 'Área de atuação da organização', some(causas), one(causas)],
      [
        'O que você sabe fazer?',
        'De que ajuda precisam?',
        some('Cozinhar|Dar aulas|Design|Contabilidade|Dirigir|Redes sociais', 3, ';'),
      ],
      ['Disponibilidade', 'Horários das atividades', some(turnos, 2)],
      ['Em quais horários você não pode?', '', some(turnos, 2)],
      ['Já foi voluntário antes?', '', simNao],
      ['', 'Já recebeu voluntários antes?', simNao],
      ['Idade', '', number(18, 70)],
      ['', 'Idade mínima', number(16, 25)],
      ['', 'Número de vagas', number(1, 15)],
    ],
  },
  {
    name: 'language partners, in Italian',
    rows: [30, 30],
    noAnswers: [
      ['Informazioni cronologiche', 'Informazioni cronologiche', sentAt],
      ['Indirizzo email', 'La tua mail', email],
      ['Acconsento al trattamento dei dati', 'Acconsento al trattamento dei dati', one('Sì|No')],
    ],
    questions: [
      ['Quale lingua vuoi praticare?', 'Qual è la tua lingua madre?', one(lingue)],
      [
        'Interessi',
        'Cosa fai nel tempo libero?',
        typed(some('cinema|calcio|cucina|viaggi|musica|lettura|montagna|teatro')),
      ],
      ['Dove preferisci incontrarti?', 'Luogo degli incontri', one('Al bar|In biblioteca|Online|Al parco')],
      ['Quanto sei estroverso? (1-5)', 'Quanto sei estroverso, da 1 a 5?', number(1, 5)],
      ['Il tuo livello nella lingua', '', one('A2|B1|B2|A1|C1')],
      ['', 'Anni in Italia', number(0, 6)],
      ['Quanto sei puntuale? (1-5)', '', number(1, 5)],
      ['', 'Quanto sei paziente? (1-5)', number(1, 5)],
    ],
  },
  {
    name: 'passengers and drivers, in Russian',
    rows: [90, 40],
    noAnswers: [
      ['Отметка времени', 'Отметка времени', sentAt],
      ['ФИО', 'Как вас зовут?', phrase('Иван |Ольга |Тимур |Дарья |Глеб ', 'Ким|Шевченко|Белых|Гусь|Черных')],
      ['Номер для связи', 'Телефон', phrase('+7 9## ###-##-##|89#########')],
      ['Пол', 'Ваш пол', one('Мужской|Женский')],
    ],
    questions: [
      ['Район отправления', 'Из какого района выезжаете?', one(районы)],
      ['Район назначения', 'Куда едете?', one(районы)],
      ['Дни поездок', 'По каким дням ездите?', some('Пн|Вт|Ср|Чт|Пт', 5)],
      ['Вы курите?', 'Курите ли вы?', даНет],
      ['Нужно детское кресло?', 'Есть детское кресло?', даНет],
      ['Едете с животным?', '', даНет],
      ['', 'Свободных мест', number(1, 4)],
      ['', 'Стаж вождения', number(1, 30)],
    ],
  },
  {
    name: 'students and supervisors, in Chinese',
    rows: [55, 16],
    noAnswers: [
      ['提交答卷时间', '提交答卷时间', sentAt],
      ['所用时间', '所用时间', phrase('1##秒|##秒')],
      ['来源', '来源', one('微信|链接')],
      ['1、您的姓名', '1、导师姓名', phrase('王|李|张|欧阳|沈', '伟|芳|子涵|建国|静|浩然')],
      ['2、手机号码', '2、联系电话', phrase('13#########')],
    ],
    questions: [
      ['3、感兴趣的研究方向（多选）', '4、您的研究领域', some(方向, 3, '、'), some(方向, 2, '、')],
      ['4、掌握的编程语言', '5、课题需要的编程语言', some('Python|C++|Java|Rust|MATLAB', 3, '、')],
      ['5、希望的指导方式', '3、您的指导风格', one('每周组会|随时交流|放手自主')],
      ['6、是否打算读博', '', 是否],
      ['', '6、是否有企业合作项目', 是否],
      ['7、绩点', '', phrase('3.#|2.#')],
      ['', '7、招生名额', number(1, 5)],
    ],
  },
  {
    name: 'founders and investors, in English',
    rows: [35, 9],
    noAnswers: [
      ['Start time', 'Start time', sentAt],
      ['Completion time', 'Completion time', sentAt],
      ['Email', 'Email', () => 'anonymous'],
      ['Website', 'LinkedIn profile', phrase('https://example.org/####')],
      ['How did you hear about us?', 'How did you hear about this event?', one('A friend|Newsletter|Social media')],
    ],
    questions: [
      [
        'Which market are you in?',
        'Sectors you invest in',
        sometimes(0.85, one(sectors), one('Pet food|Space|Legal tech')),
        some(sectors, 4, ';'),
      ],
      [
        'Current round',
        'Stages you back',
        one('Seed|Pre-seed|Series A'),
        some('Pre-seed|Seed|Series A|Series B', 2, ';'),
      ],
      ['Amount you are raising', 'Typical cheque', one('€100-250k|€250-500k|€500k-1M|€1M+')],
      ['Where is the company registered?', 'Countries you cover', one(countries), some(countries, 5, ';')],
      ['Hobbies, for the dinner table', 'What do you do for fun?', typed(some(hobbies))],
      ['Team size', '', one('1-2|3-5|6-10|11+')],
      ['', 'Deals per year', one('1-2|3-5|6-10|11+')],
      ['Do you have revenue?', '', yesNo],
      ['', 'Do you lead rounds?', yesNo],
      ['', 'Sectors you avoid', some('Retail|Logistics|Education|Fintech', 2, ';')],
    ],
  },
  {
    name: 'players and clubs, in Finnish, which the vocabulary lacks',
    rows: [50, 20],
    noAnswers: [
      ['Aikaleima', 'Aikaleima', sentAt],
      ['Sähköposti', 'Sähköpostiosoite', email],
      [
        'Nimi',
        'Yhteyshenkilö',
        phrase('Anna |Mikko |Laura |Juha |Emma |Aino |Sara ', 'Virtanen|Korhonen|Laine|Niemi|Heikkinen|Koski|Salo'),
      ],
      ['Puhelin', 'Puhelinnumero', phrase('040 ### ####')],
    ],
    questions: [
      ['Mitä haluat pelata?', 'Seuran lajit', some(lajit, 2), some(lajit, 3)],
      ['Asuinkunta', 'Missä halli sijaitsee?', typed(one('Helsinki|Espoo|Vantaa|Kerava'))],
      ['Kuinka usein pelaat?', '', one('Harvoin|Joskus|Usein')],
      ['', 'Kuinka usein järjestätte turnauksia?', one('Harvoin|Joskus|Usein')],
      ['Onko sinulla oma maila?', '', kylläEi],
      ['', 'Onko teillä sauna?', kylläEi],
    ],
  },
];
