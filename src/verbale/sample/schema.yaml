name: sample
language: it
events:
  theft:
    definition: Un furto, compiuto o tentato, di cui l'articolo dà notizia.
    guidelines: Riporta le parole esatte del testo, senza articoli né preposizioni iniziali.
    roles:
      perpetrator:
        definition: Una persona che ha commesso il furto, con nome o iniziali, età e mestiere.
        guidelines: Tralascia le parole generiche, come ladro, uomo o donna.
        fillers: many
        spans: many
      victim:
        definition: Una persona derubata, con nome o iniziali, età e mestiere; oppure un'attività, con tipo e nome.
        guidelines: Tralascia testimoni, soccorritori e parole generiche, come titolare.
        fillers: many
        spans: many
      place:
        definition: Dove è avvenuto il furto, con il comune e la via o la piazza.
        guidelines: Tralascia i luoghi dell'arresto, del ritrovamento e di residenza.
        fillers: one
        spans: many
      stolen:
        definition: Una cosa rubata, preceduta dalla sua quantità se è più di una. Una somma di denaro è un solo valore.
        guidelines: Tralascia le cose soltanto danneggiate e il valore della merce.
        fillers: many
        spans: many
    values:
      date:
        type: date
        definition: Il giorno del furto.
      town:
        type: place
        level: town
        role: place
        definition: Il comune in cui è avvenuto il furto.
      injured:
        type: integer
        definition: Quante persone sono rimaste ferite.
        keywords: [ferit*, contus*, medicat*]
        pick: latest
