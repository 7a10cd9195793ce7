# Needs no model and no examples. Documents also get their sections, and each mention the section that it is in.
name: judgment
entities:
  PER:
    definition: Il nome o le iniziali di una persona.
    guidelines: Tralascia titoli e qualifiche, come "avv." e "dott.", e i nomi nei timbri di firma digitale.
  LOC: Il nome di uno Stato, di una regione, di un comune o di una via.
  ORG:
    definition: Il nome di un ufficio giudiziario, di una società o di un ente.
    guidelines: Includi la sede dell'ufficio ("Tribunale di Modena") e la forma societaria.
  DATE: Un giorno, un mese o un anno.
  MONEY: Una somma di denaro, con la valuta.
  LAW:
    definition: La citazione di una legge, di un codice o di un loro articolo.
    guidelines: Ogni articolo di un elenco è una citazione a sé. Le sentenze richiamate non sono norme.
  ADDRESS: Una via con il numero civico, e il CAP e il comune se seguono.
  PHONE: Un numero di telefono o di fax.
  EMAIL: Un indirizzo di posta elettronica, anche certificata.
  IBAN: Un codice IBAN.
  TAX_CODE: Un codice fiscale o una partita IVA.
  PLATE: La targa di un veicolo.
events:
  judgment:
    definition: La sentenza, l'ordinanza o il decreto che il documento contiene.
    guidelines: Riporta ogni nome una volta, nella forma più completa. Tralascia chi compare solo in altre cause citate.
    roles:
      COURT:
        definition: L'ufficio giudiziario che decide.
        guidelines: Non quello del provvedimento impugnato.
        fillers: one
        spans: one
      JUDGE:
        definition: Un giudice che decide la causa, anche come presidente o relatore.
        guidelines: Tralascia cancellieri e pubblici ministeri.
        spans: one
      PARTY:
        definition: Una persona, una società o un ente che è parte in causa.
        guidelines: Tralascia legali rappresentanti, testimoni e consulenti.
        spans: one
      COUNSEL:
        definition: Un avvocato che difende una parte.
        spans: one
      AMOUNT:
        definition: Una somma che compare nel dispositivo.
        guidelines: Tralascia le somme soltanto richieste.
        spans: one
      LAW_APPLIED:
        definition: Una norma citata nella motivazione o nel dispositivo.
        spans: one
