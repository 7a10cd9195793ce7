# What fills the {slots} of the invented sentences, by label and then by slot. People and small towns come from Faker.
LOC:
  country: >-
    Francia; Germania; Spagna; Cina; Russia; Turchia; Grecia; Svizzera; Polonia; Siria; Libia; Tunisia; Somalia; Nigeria;
    Colombia; Bolivia; Georgia; Serbia; Croazia; Romania; Svezia; Norvegia; Finlandia; Danimarca; Thailandia; Birmania;
    Corea del Nord; Corea del Sud; Gran Bretagna; Nuova Zelanda; Repubblica Ceca; Costa d'Avorio; Cisgiordania; Scozia;
    Bosnia-Erzegovina; Repubblica Democratica del Congo; Giordania; Cecenia; Palestina; Bielorussia
  land: >-
    Giappone; Brasile; Canada; Messico; Belgio; Portogallo; Marocco; Libano; Pakistan; Sudan; Cile; Perù; Venezuela;
    Regno Unito; Kosovo; Kenya; Sudafrica; Vietnam; Tibet; Qatar; Galles; Lussemburgo; Bangladesh; Nepal; Myanmar; Vaticano
  nation: Italia; Italia; Italia; Iran; Iraq; Afghanistan; Egitto; India; Ucraina; Austria; Australia; Argentina; Olanda;
    Irlanda; Inghilterra; Ungheria; Albania; Algeria; Arabia Saudita; Indonesia; Europa; Africa; Asia; America Latina; Islanda
  city: >-
    Roma; Milano; Napoli; Torino; Palermo; Genova; Bologna; Firenze; Bari; Catania; Venezia; Verona; Messina; Padova;
    Trieste; Brescia; Parma; Taranto; Reggio Calabria; Reggio Emilia; Perugia; Livorno; Cagliari; L'Aquila; La Spezia;
    Ascoli Piceno; Vibo Valentia; Lecce; Siena; Bergamo; Udine; Salerno; Londra; Parigi; Berlino; Madrid; Mosca; Pechino;
    New York; Washington; Los Angeles; San Francisco; Bruxelles; Strasburgo; Ginevra; Vienna; Atene; Istanbul; Gerusalemme;
    Tel Aviv; Gaza; Baghdad; Kabul; Teheran; Damasco; Tripoli; Tokyo; Hong Kong; Nuova Delhi; Rio de Janeiro; Buenos Aires;
    Città del Messico; San Pietroburgo; Monaco di Baviera; Barcellona; Lisbona; Varsavia; Kiev; Sydney; Nairobi; Herat;
    Lampedusa; Cortina d'Ampezzo; Sesto San Giovanni; Castellammare di Stabia; Mazara del Vallo; Cava de' Tirreni
  region: >-
    Lombardia; Sicilia; Sardegna; Campania; Toscana; Puglia; Calabria; Liguria; Basilicata; Emilia-Romagna; Emilia Romagna;
    Valle d'Aosta; Piemonte; Veneto; Abruzzo; Umbria; Molise; Friuli-Venezia Giulia; Trentino-Alto Adige; California;
    Florida; Texas; Baviera; Catalogna; Siberia; Normandia; Val di Susa; Brianza; Valtellina; Medio Oriente; Nord Africa
  sight: >-
    Colosseo; Duomo; Lingotto; Teatro alla Scala; Circo Massimo; Vesuvio; Monte Bianco; Gran Sasso; Po; Tevere; Garda;
    Mediterraneo; Mar Nero; Golfo Persico; Canale di Sicilia; Foro Italico; Castello Sforzesco; Ponte Vecchio; Sahara;
    Palazzo Ducale; Teatro Ariston; Parco Sempione; Pacifico; Danubio; Lago Maggiore; Gargano; Salento; Mugello; Sinai
  street: >-
    via Garibaldi; piazza San Pietro; corso Vittorio Emanuele; viale Monza; piazza del Popolo; via Emilia; largo Argentina;
    piazza Duomo; via dei Mille; Piazza Affari; via XX Settembre; Via Nazionale; piazzale Loreto; corso Buenos Aires;
    Piazza San Giovanni; via Giacomo Leopardi; viale della Repubblica; piazza Tahrir; Downing Street; Times Square
  ground: San Siro; Olimpico; San Paolo; Marassi; Wembley; Camp Nou; Old Trafford; Renzo Barbera; Artemio Franchi;
    Santiago Bernabeu; Bentegodi; PalaLottomatica; Flaminio; Tardini; Stamford Bridge; Giuseppe Meazza
ORG:
  team: >-
    Milan; Napoli; Torino; Genoa; Bologna; Palermo; Cagliari; Parma; Catania; Lecce; Siena; Livorno; Chievo; Bari; Brescia;
    Verona; Sassuolo; Real Madrid; Barcellona; Manchester United; Chelsea; Liverpool; Bayern Monaco; Porto; Lione; Valencia;
    Paris Saint-Germain; Borussia Dortmund; Celtic; Benfica; Pescara; Cesena; Modena; Brasile; Portogallo; Galles
  side: >-
    Roma; Lazio; Juventus; Juve; Fiorentina; Sampdoria; Reggina; Salernitana; Ternana; Pro Vercelli; Virtus Bologna;
    Dinamo Kiev; Stella Rossa; Benetton Treviso; Fortitudo; Francia; Spagna; Germania; Croazia; Scozia; Nuova Zelanda
  club: Inter; Atalanta; Udinese; Empoli; Arsenal; Ajax; Atletico Madrid; Ascoli; Olimpia Milano; Italia; Inghilterra;
    Olanda; Argentina; Avellino; AlbinoLeffe
  stable: Ferrari; McLaren; Renault; Williams; Red Bull; Mercedes; Toro Rosso; Ducati; Yamaha; Honda; Aprilia; BMW Sauber
  party: >-
    Partito Democratico; PD; Pd; PdL; Popolo della Libertà; Movimento 5 Stelle; M5S; Partito Socialista; PRC; Psi; PCI;
    Partito Repubblicano; Partito Laburista; Fronte Nazionale; Nuovo Centrodestra; Partito Comunista Cinese; Pri; CDU
  movement: >-
    Forza Italia; Lega Nord; Alleanza Nazionale; Fratelli d'Italia; Rifondazione Comunista; Italia dei Valori; Udc; IdV; AN;
    Sinistra Ecologia Libertà; Scelta Civica; Azione; Hamas; Fatah; Hezbollah; Al Qaeda; Cgil; Cisl; Confindustria;
    Legambiente; Amnesty International; Emergency; Greenpeace; Medici Senza Frontiere; Coldiretti; Codacons; Wikimedia Italia
  firm: >-
    Fiat; Alitalia; Telecom Italia; Eni; Enel; Trenitalia; Poste Italiane; Unicredit; Intesa Sanpaolo; Mediaset; Rai;
    Google; Microsoft; Apple; Yahoo!; Facebook; Amazon; Sony; Nokia; Samsung; Toyota; General Motors; Boeing; Air France;
    Lufthansa; Ryanair; Gazprom; Parmalat; Finmeccanica; Barilla; Pirelli; Vodafone; IBM; Deutsche Bank; Goldman Sachs;
    Monte dei Paschi di Siena; Autostrade per l'Italia; Ferrovie dello Stato; Mozilla Foundation; Sky; Moody's; Mondadori
  paper: >-
    Corriere della Sera; Sole 24 Ore; Messaggero; Mattino; Resto del Carlino; Fatto Quotidiano; New York Times; Guardian;
    Washington Post; Financial Times; Wall Street Journal; Secolo XIX; Times; Tg1; TG5; Giornale; Corriere dello Sport
  outlet: La Repubblica; La Stampa; ANSA; Ansa; Reuters; BBC; CNN; Al Jazeera; Adnkronos; Associated Press; Le Monde;
    El País; Radio Vaticana; Rai Uno; Canale 5; La7; Sky TG24; Rainews24; Avvenire; L'Espresso; La Gazzetta dello Sport; AGI
  body: >-
    Senato; Parlamento; Consiglio dei ministri; Consiglio di Stato; Consiglio Superiore della Magistratura; CSM; Viminale;
    Ministero dell'Interno; Ministero della Salute; Ministero degli Esteri; ministero dell'Economia; Parlamento europeo;
    Consiglio di Sicurezza; Fondo Monetario Internazionale; Pentagono; Congresso; Dipartimento di Stato; CONI; CNR; CERN;
    Consiglio d'Europa; Comitato Olimpico Internazionale; Tar del Lazio; Comune di Milano; Politecnico di Torino; Governo
  board: >-
    Camera; Camera dei deputati; Corte costituzionale; Corte di Cassazione; Cassazione; Corte dei conti; Protezione Civile;
    Guardia di Finanza; Polizia di Stato; Guardia Costiera; Marina Militare; Croce Rossa; Commissione Europea; Consob;
    Banca d'Italia; Banca Centrale Europea; BCE; NATO; Nato; NASA; FIFA; FIGC; UEFA; CIA; Farnesina; Santa Sede; CEI;
    Regione Lombardia; Provincia di Trento; Corte Suprema; Federal Reserve; Lega Calcio; Digos; Chiesa cattolica; FIA
  agency: >-
    ONU; Onu; Unione Europea; Unione europea; UE; Ue; OMS; UNESCO; Unicef; ISTAT; Istat; INPS; INGV; FBI; ESA; AIEA; OCSE;
    Agenzia delle Entrate; Istituto Superiore di Sanità; Istituto Nazionale di Geofisica e Vulcanologia; Antitrust; Anas;
    Organizzazione Mondiale della Sanità; Università di Bologna; Università Cattolica; Associazione Nazionale Magistrati; ASL
  band: Pink Floyd; Rolling Stones; Beatles; Pooh; Nomadi; Coldplay; Queen; Subsonica; Metallica; Negramaro; Radiohead
DRUG:
  drug: >-
    paracetamolo; ibuprofene; acido acetilsalicilico; amoxicillina; warfarin; metformina; omeprazolo; ketoconazolo; litio;
    digossina; ciclosporina; metotrexato; furosemide; ramipril; atorvastatina; simvastatina; claritromicina; rifampicina;
    carbamazepina; fenitoina; diazepam; lorazepam; sertralina; fluoxetina; morfina; tramadolo; codeina; lidocaina; eparina;
    insulina; prednisone; desametasone; levotiroxina sodica; diclofenac sodico; amlodipina besilato; acido valproico;
    acido folico; salbutamolo; cetirizina dicloridrato; ciprofloxacina; vancomicina; cisplatino; rituximab; imatinib;
    clopidogrel; bisoprololo; losartan; idroclorotiazide; amiodarone; aloperidolo; ritonavir; aciclovir; sildenafil
  brand: >-
    Velorin; Tussamed; Dolfenal; Cardiovex; Neurotal; Gastrolen; Flogoxin; Zentavir; Mirapax; Osteval; Lenidol; Bronchivar;
    Xaltrena; Ipertan; Dermocalm; Quetrix; Urixan; Alvedrin; Somnirel; Oftalux; KLAVOX; TREMIDAL; Respira Plus; Nefrotab
  medicine: >-
    paracetamol; ibuprofen; aspirin; amoxicillin; warfarin; metformin; omeprazole; lithium; digoxin; cyclosporine;
    methotrexate; furosemide; doxorubicin; carbamazepine; phenytoin; diazepam; morphine; heparin; prednisone; levodopa;
    valproic acid; gentamicin; cisplatin; haloperidol; amiodarone; clonidine; propranolol; nicotine; tacrolimus; ketamine
DISEASE:
  disease: >-
    diabete mellito; diabete di tipo 2; ipertensione arteriosa; ipertensione; insufficienza renale; insufficienza epatica grave;
    insufficienza cardiaca congestizia; asma bronchiale; asma; epilessia; depressione; schizofrenia; artrite reumatoide;
    osteoporosi; ulcera peptica; morbo di Crohn; colite ulcerosa; malattia di Parkinson; sclerosi multipla; glaucoma;
    polmonite; bronchite cronica; tubercolosi; epatite B; cirrosi epatica; pancreatite acuta; infarto del miocardio; ictus;
    angina pectoris; fibrillazione atriale; trombosi venosa profonda; embolia polmonare; anemia; anemia emolitica; leucemia;
    linfoma; carcinoma mammario; tumore del polmone; melanoma; psoriasi; dermatite atopica; ipotiroidismo; emicrania;
    sindrome di Stevens-Johnson; lupus eritematoso sistemico; miastenia grave; infezioni delle vie urinarie; sepsi; otite;
    trombocitopenia; neutropenia; ipokaliemia; ipercolesterolemia; neuropatia periferica; shock anafilattico; BPCO; AIDS;
    meningite; endocardite; cardiopatia ischemica; neoplasia; metastasi; ernia inguinale; appendicite; frattura; stenosi
  illness: >-
    diabetes mellitus; hypertension; renal failure; acute kidney injury; heart failure; asthma; epilepsy; depression;
    rheumatoid arthritis; peptic ulcer; Crohn's disease; Parkinson's disease; glaucoma; pneumonia; hepatitis; cirrhosis;
    myocardial infarction; stroke; atrial fibrillation; thrombosis; anaemia; leukaemia; breast cancer; psoriasis; migraine;
    thrombocytopenia; cardiomyopathy; nephrotic syndrome; peripheral neuropathy; urinary tract infection; hepatotoxicity
SYMPTOM:
  symptom: >-
    nausea; vomito; diarrea; stipsi; cefalea; mal di testa; vertigini; capogiri; sonnolenza; insonnia; febbre; tosse;
    tosse secca; dispnea; prurito; eruzione cutanea; orticaria; rash; eritema; edema; gonfiore; dolore; dolore addominale;
    dolore toracico; dolori muscolari; crampi; astenia; affaticamento; stanchezza; tremore; convulsioni; palpitazioni;
    tachicardia; bradicardia; ipotensione; sudorazione; secchezza delle fauci; visione offuscata; perdita di appetito;
    calo ponderale; bruciore; bruciore di stomaco; flatulenza; dispepsia; ittero; sanguinamento; confusione; agitazione;
    ansia; parestesie; formicolio; sincope; brividi; mal di gola; difficoltà respiratorie; artralgia; mialgia; ematuria
  complaint: >-
    nausea; vomiting; diarrhoea; constipation; headache; dizziness; drowsiness; insomnia; fever; cough; shortness of breath;
    itching; skin rash; swelling; pain; abdominal pain; chest pain; muscle cramps; fatigue; tremor; seizures; palpitations;
    tachycardia; hypotension; dry mouth; blurred vision; weight loss; jaundice; bleeding; confusion; anxiety; numbness
BODY_PART:
  organ: >-
    fegato; rene; cuore; polmone; polmone destro; cervello; pancreas; colon; torace; collo; viso; naso; ginocchio; fianco;
    braccio sinistro; piede; cuoio capelluto; midollo osseo; sistema nervoso centrale; tratto gastrointestinale; femore;
    ventricolo sinistro; duodeno; bacino; cavo orale; lobo frontale; polso; mediastino; retto; cranio; dorso
  part: pelle; cute; gola; lingua; bocca; vescica; milza; tiroide; prostata; retina; cornea; mucosa gastrica; gamba destra;
    mano; spalla; schiena; colonna vertebrale; mammella; colecisti; caviglia; mandibola; vena cava; parete addominale; testa
  parts: occhi; reni; polmoni; arti inferiori; muscoli; bronchi; linfonodi; vasi sanguigni; denti; piedi; nervi
  limb: liver; kidney; heart; lungs; brain; stomach; skin; eyes; throat; tongue; face; left arm; right knee; bladder; spine;
    bone marrow; central nervous system; abdomen; chest; neck; left ventricle; lymph nodes; mouth; ankles
