# Needs no model and no examples, in Italian and English.
name: entities
entities:
  PER:
    definition: The name, nickname or initials of a person.
    guidelines: Leave out titles and roles, such as "dott." and "president".
  LOC:
    definition: The name of a country, region, town, street, building or natural feature.
    guidelines: A team that bears the name of a place is an ORG. Leave out adjectives, such as "Italian".
  ORG:
    definition: The name of a company, institution, court, party, team or newspaper.
    guidelines: Include the legal form, such as "S.p.A.". Leave out events, products and common nouns.
  DATE:
    definition: A day, week, month or year, named or counted from the time of writing.
    guidelines: Include the part of the day, as in "ieri sera". Leave out ages and durations.
  MONEY:
    definition: A sum of money, with its currency.
  LAW:
    definition: A citation of a law, a code or one of their articles.
    guidelines: Each article of a list is a citation of its own. Earlier judgments are not laws.
  ADDRESS:
    definition: A street with a house number, and the postcode and town if they follow.
    guidelines: A street with no number is a LOC.
  PHONE: A telephone or fax number.
  EMAIL: An e-mail address.
  IBAN: An international bank account number.
  TAX_CODE: An Italian codice fiscale or partita IVA.
  PLATE: The number plate of a vehicle.
