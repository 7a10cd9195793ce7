# The four kinds of entity of PharmaER.IT (Zugarini and Rigutini, CLiC-it 2025). Needs no model, but gains from examples.
name: pharma
entities:
  DRUG:
    definition: The name of a medicine or of an active substance.
    guidelines: Leave out the dose and the form, classes of drugs such as "anticoagulants", and excipients.
    exclude: [farmaco, farmaci, medicinale, medicinali, placebo, drug, drugs, medicine]
  DISEASE:
    definition: A disease, syndrome, injury or other condition that is diagnosed.
    guidelines: Include the words that say which kind, as in "insufficienza renale acuta".
    exclude: [malattia, patologia, disease]
  SYMPTOM:
    definition: What a patient feels or shows, such as pain, fever or a rash, also as a side effect.
    guidelines: Include the place where it is part of the name, as in "mal di testa".
    exclude: [sintomo, sintomi, symptom, symptoms]
  BODY_PART:
    definition: An organ, tissue, system or region of the body.
    guidelines: Include the side. Leave out adjectives such as "renale", and parts within the name of a disease.
