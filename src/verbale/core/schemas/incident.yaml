# Violent incidents, after the nine variables in Gu et al., "Large Language Models Are Effective Human Annotation
# Assistants, But Not Good Independent Annotators". The keywords serve where there is no model and no LLM.
name: incident
events:
  attack:
    definition: An intentional act of violence by a non-state actor, whether carried out, attempted or alleged.
    guidelines: >-
      A database of terrorism includes an attack if it is intentional, violent and by a non-state actor, and meets two
      of the three other criteria. Attacks at different places or times are separate events.
    per_document: many
    keywords: [
      attack*, assault*, ambush*, bomb*, blast*, explosion*, exploded, detonat*, grenade*, gunm*n, gunfire, opened fire,
      shooting, shot, stabb*, assassinat*, kidnap*, abduct*, hostage*, hijack*, arson, firebomb*, set fire, torched,
      massacre*, sabotage*, rammed, attentat*, attacc*, assalt*, agguato, imboscata, esplos*, autobomba, ordign*,
      kamikaze, sparat*, aperto il fuoco, accoltell*, assassin*, rapit*, rapimento, ostagg*, dirottat*, strage,
      incendio doloso, dato fuoco, sabotagg*]
    roles:
      perpetrators:
        definition: One person or group that carried out the attack, claimed it or is blamed for it.
      targets:
        definition: One person, group, building or vehicle that the attack was aimed at.
      weapons:
        definition: One weapon that was used.
        spans: one
    values:
      date:
        type: date
        definition: The day of the attack.
      country:
        type: place
        level: country
        definition: The country where the attack took place.
      location:
        type: place
        definition: The most specific named place of the attack, such as a village or a town.
        pick: most_specific
      target:
        definition: Who or what was attacked.
        role: targets
        keywords: [
          market, mosque, church, synagogue, temple, shrine, school, university, hotel, restaurant, cafe, nightclub,
          embassy, consulate, courthouse, town hall, police station, checkpoint, barracks, military base, patrol,
          convoy, bus, train, airport, pipeline, power station, substation, polling station, wedding, rally, mercato,
          moschea, chiesa, sinagoga, tempio, scuola, università, albergo, ristorante, discoteca, ambasciata, consolato,
          tribunale, municipio, commissariato, posto di blocco, caserma, base militare, pattuglia, convoglio, autobus,
          treno, aeroporto, oleodotto, gasdotto, traliccio, seggio]
      perpetrator:
        definition: The group or person held responsible.
        role: perpetrators
        keywords: [
          claimed by ..., blamed on ..., attributed to ..., carried out by ..., ... claimed responsibility,
          ... claimed the attack, ... said it was behind, rivendicat* da* ..., attribuit* a* ..., ... ha rivendicato,
          ... hanno rivendicato]
      attack_type:
        type: category
        several: true
        definition: How the attack was made.
        categories:
          facility or infrastructure:
            definition: Damage to a building or an installation, other than by explosives.
            keywords: [arson, set fire, set ablaze, torched, firebomb*, sabotage*, incendio doloso, dato fuoco,
              dat* alle fiamme, sabotagg*, sabotat*]
          armed assault:
            definition: An attack on people with firearms, blades or fire.
            keywords: [gunm*n, opened fire, shooting, shot, stabb*, ambush*, sparat*, aperto il fuoco, accoltell*,
              agguato, imboscata, uomini armati]
          assassination:
            definition: An attack meant to kill one prominent person.
            keywords: [assassinat*, assassinio, omicidio mirato]
          bombing:
            definition: An attack with explosives.
            keywords: &explosives [bomb, bombs, bombing*, bombed, bomber*, blast, blasts, explosi*, exploded, detonat*,
              grenade*, IED, landmine*, blew up, dynamite, bomba, bombe, autobomba, ordign*, esplosion*, esplosiv*,
              granat*, kamikaze, dinamit*]
          hostage taking:
            definition: Seizing people, by kidnapping, hijacking or barricade.
            keywords: [hostage*, kidnap*, abduct*, hijack*, ostagg*, rapit*, rapimento, dirottat*]
      weapon_type:
        type: category
        several: true
        definition: The kinds of weapon that were used.
        role: weapons
        categories:
          explosives:
            keywords: *explosives
          firearms:
            keywords: [gun, guns, gunm*n, gunfire, gunshot*, handgun*, shotgun*, rifle*, pistol*, revolver, opened fire,
              shot, shooting, kalashnikov, AK-47*, fucil*, mitra, sparat*, spari, aperto il fuoco, arma da fuoco]
          incendiary:
            keywords: [arson, molotov, firebomb*, petrol bomb*, incendiar*, set fire, set ablaze, torched,
              incendio doloso, dato fuoco, dat* alle fiamme]
          sabotage equipment:
            keywords: [sabotage*, bolt cutters, sabotagg*, sabotat*]
          melee:
            keywords: [knife, knives, machete*, axe, sword*, stabb*, coltell*, accoltell*, ascia, sprang*, baston*]
          vehicle:
            keywords: [rammed, ramming, drove into, ploughed into, plowed into, sulla folla]
      weapon:
        definition: The specific weapon, in the words of the text.
        role: weapons
        keywords: [
          car bomb, truck bomb, roadside bomb, pipe bomb, parcel bomb, petrol bomb*, suicide vest, explosive belt,
          improvised explosive device, IED, grenade*, landmine*, mortar*, rocket*, dynamite, molotov*, assault rifle*,
          rifle*, handgun*, pistol*, shotgun*, machine gun*, kalashnikov, AK-47*, knife, knives, machete*, axe,
          autobomba, bomba carta, pacco bomba, cintura esplosiva, ordigno, granat*, mortaio, razz*, fucil*, mitra,
          coltello, ascia]
        pick: most_specific
      killed:
        type: integer
        definition: How many people died, the attackers included.
        keywords: [
          killed, killing, kills, dead, died, dies, death, deaths, death toll, fatalities, fatally, fatal, slain,
          murdered, deceased, homicide*, bodies, gunned down, lost their lives, lost h* life, perished, morto, morta,
          morti, morte, uccis*, uccidendo, uccide, muore, muoiono, decedut*, vittime, cadaver*, perso la vita]
        pick: latest
      wounded:
        type: integer
        definition: How many people were hurt and did not die.
        keywords: [
          wounded, wounding, injured, injuring, injures, injury, injuries, hurt, hospitali*ed, critical condition,
          serious condition, stable condition, ferito, ferita, feriti, ferite, ferendo*, ferisce, ferimento,
          ricoverat*, gravi condizioni]
        pick: latest
      criteria:
        type: category
        several: true
        definition: The criteria for inclusion that the text shows to be met.
        pick: most_specific
        categories:
          intentional:
            definition: It was done on purpose.
            keywords: [attack*, ambush*, deliberate*, targeted, targeting, planted, opened fire, arson, attentat*,
              attacc*, agguato, dolos*, aperto il fuoco]
          violent:
            definition: It used or threatened violence against people or property.
            keywords: [killed, killing, wounded, injured, bomb*, explosion, shot, stabb*, kidnap*, torched, uccis*,
              morti, ferit*, esplos*, sparat*, accoltell*, rapit*]
          non-state actor:
            definition: The perpetrators did not act for a state.
            keywords: [militant*, insurgent*, rebel*, guerrill*, terrorist*, extremist*, jihadi*, separatist*,
              milizian*, ribelli, estremist*, anarchic*, anarchist*]
          political goal:
            definition: It served a political, economic, religious or social goal.
            keywords: [politically motivated, sectarian, separatist*, jihadi*, islamist*, anarchist*, supremacist*,
              far-right, far-left, matrice politica, matrice religiosa, anarchic*, neofascist*, suprematist*]
          wider audience:
            definition: It was meant to coerce, or send a message to, more people than its victims.
            keywords: [claimed responsibility, claimed by, manifesto, communique, communiqué, rivendica*, volantino]
          outside warfare:
            definition: It lay outside legitimate warfare, as an attack on civilians does.
            keywords: [civilian*, worshipper*, shopper*, passenger*, tourist*, bystander*, civili, fedeli, passeggeri,
              turisti, passanti]
