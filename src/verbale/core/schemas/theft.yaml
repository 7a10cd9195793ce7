# The seven roles of the DICE corpus of Italian crime news (Bonisoli, di Buono, Po and Rollo, SIGIR 2023).
name: theft
language: it
events:
  theft:
    definition: Un furto, compiuto o tentato, di cui l'articolo dà notizia.
    guidelines: Riporta le parole esatte del testo, senza articoli né preposizioni iniziali.
    roles:
      AUT:
        definition: >-
          Un singolo autore del furto: nome o iniziali, età, origine, residenza, sesso, occupazione, precedenti.
        guidelines: Tralascia le parole generiche, l'aspetto fisico e le parentele.
        fillers: many
        exclude: [ladro, ladra, ladri, malvivente, malviventi, ignoti]
      AUTG:
        definition: Gli autori come gruppo, con il loro numero e i tratti che hanno in comune.
        guidelines: Tralascia le parole generiche.
        fillers: one
        exclude: [ladri, ladre, malviventi, ignoti]
      VIC:
        definition: >-
          Una singola persona derubata: nome o iniziali, età, origine, residenza, sesso, occupazione.
        guidelines: Tralascia le parole generiche e le parentele.
        fillers: many
        exclude: [vittima, proprietario, proprietaria]
      VICG:
        definition: Le persone derubate come gruppo, con il loro numero e i tratti che hanno in comune.
        guidelines: Tralascia le parole generiche.
        fillers: one
        exclude: [vittime]
      PAR:
        definition: L'attività, l'ente pubblico o l'associazione che ha subito il furto, con nome e tipo.
        guidelines: Tralascia le parole generiche.
        fillers: one
        exclude: [impresa]
      LOC:
        definition: >-
          Dove è avvenuto il furto: comune, zona, via, numero civico, tipo di edificio.
        guidelines: L'attività derubata è anche un luogo, e va ripetuta qui.
        fillers: one
      OBJ:
        definition: Una cosa rubata, con la sua quantità.
        guidelines: Tralascia le cose soltanto danneggiate e le parole generiche.
        fillers: many
        exclude: [refurtiva, bottino]
