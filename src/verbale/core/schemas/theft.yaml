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
        generic: &authors [
          ladro, ladra, ladri, ladre, ladruncolo, ladruncoli, malvivente, malviventi, ignoto, ignoti, bandito, banditi,
          rapinatore, rapinatori, malfattore, malfattori, complice, complici, sconosciuto, sconosciuti, banda, autore,
          autori, persona, persone, individuo, individui, marito, moglie, padre, madre, genitori, figlio, figlia,
          figli, fratello, sorella, fratelli, nipote, compagno, compagna, fidanzato, fidanzata]
        group: AUTG
      AUTG:
        definition: Gli autori come gruppo, con il loro numero e i tratti che hanno in comune.
        guidelines: Tralascia le parole generiche.
        fillers: one
        exclude: [ladri, ladre, malviventi, ignoti]
        generic: *authors
        quantity: apart
      VIC:
        definition: >-
          Una singola persona derubata: nome o iniziali, età, origine, residenza, sesso, occupazione.
        guidelines: Tralascia le parole generiche e le parentele.
        fillers: many
        exclude: [vittima, proprietario, proprietaria]
        generic: &victims [
          vittima, vittime, derubato, derubata, derubati, proprietario, proprietaria, proprietari, titolare, titolari,
          gestore, gestori, padrone, padrona, padroni, cliente, clienti, signore, signora, marito, moglie, padre,
          madre, genitori, figlio, figlia, figli, fratello, sorella, fratelli, nipote, compagno, compagna, fidanzato,
          fidanzata]
        group: VICG
      VICG:
        definition: Le persone derubate come gruppo, con il loro numero e i tratti che hanno in comune.
        guidelines: Tralascia le parole generiche.
        fillers: one
        exclude: [vittime]
        generic: *victims
        quantity: apart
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
        generic: [refurtiva, bottino, merce, oggetto, oggetti]
        quantity: apart
