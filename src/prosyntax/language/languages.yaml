# What differs by language. An entry needs only its `code`, and a new one reruns nothing for the others.
#
#   names           what else `language` may be set to
#   scripts         Unicode's names for those that it is written in
#   stanza          Stanza's code for it, if that is another
#   mfa             MFA's acoustic model and dictionary, and the release that has both
#   text_encoder    by default a multilingual one
#   numbers         num2words' code for it, if that is another
#   decimal_mark    by default a comma
#   signs           the words for & % $ £ €
#   elides          a final apostrophe is part of a word
#   spelling        how syllables are counted from letters; see Spelling in speech.py
#   filled_pauses   they make a sentence disfluent

languages:
  - code: en
    names: [english, eng]
    scripts: [Latin]
    mfa: {acoustic_model: english_us_arpa, dictionary: english_us_arpa, version: v3.0.0}
    text_encoder: google-t5/t5-base
    decimal_mark: "."
    filled_pauses: [um, uh, er, ah, hmm]

  - code: de
    names: [german, deu, ger]
    scripts: [Latin]
    mfa: {acoustic_model: german_mfa, dictionary: german_mfa, version: v3.0.0}
    signs: {"&": und, "%": prozent, "$": dollar, "£": pfund, "€": euro}
    spelling:
      scripts: [Latin]
      nucleus: "[ae][iuy]|äu|ie|aa|ee|oo|[aeiouäöüyé]"
      silent: "(?<=q)u|(?<=[gst])i(?=on)"
    filled_pauses: [äh, ähm, öh, öhm, hm]

  - code: es
    names: [spanish, spa]
    scripts: [Latin]
    mfa: {acoustic_model: spanish_mfa, dictionary: spanish_mfa, version: v2.0.0a}
    signs: {"&": "y", "%": por ciento, "$": dólares, "£": libras, "€": euros}
    spelling: {scripts: [Latin], nucleus: "[iuü]*[aeoáéó][iu]*|[iuü]*[íú]|[iuü]+"}
    filled_pauses: [eh, em, ehm, mm]

  - code: fr
    names: [french, fra, fre]
    scripts: [Latin]
    mfa: {acoustic_model: french_mfa, dictionary: french_mfa, version: v3.0.0}
    signs: {"&": et, "%": pour cent, "$": dollars, "£": livres, "€": euros}
    elides: true
    spelling:
      scripts: [Latin]
      nucleus: "(?:ou|[iuy])*[éè](?:e(?=s?$))?|(?:[ïëaeiouàâêîôùûœæ]|(?<![aeou])y)[aeiouàâêîôùûœæ]*"
      silent: "(?<=[aeiouyéèàâêîôùûœïë].*(?:[^aeiouéèï]|[qg]u))es?$"
    filled_pauses: [euh, heu, hum, mh]

  - code: it
    names: [italian, ita]
    scripts: [Latin]
    mfa: {acoustic_model: italian_cv, dictionary: italian_cv, version: v2.0.0}
    signs: {"&": e, "%": per cento, "$": dollari, "£": sterline, "€": euro}
    elides: true
    spelling: {scripts: [Latin], nucleus: "[iu]*[aeoàèéòó][iu]*|[iu]*[ìù]|[iu]+"}
    filled_pauses: [eh, ehm, mm]

  - code: ja
    names: [japanese, jpn]
    scripts: [Han, Hiragana, Katakana]
    mfa: {acoustic_model: japanese_mfa, dictionary: japanese_mfa, version: v3.0.0}
    decimal_mark: "."
    signs: {"%": パーセント}
    spelling: {scripts: [Hiragana, Katakana]} # a kanji may have any number of syllables
    filled_pauses: [えー, えーと, えっと, あのー]

  - code: ko
    names: [korean, kor]
    scripts: [Hangul, Han]
    mfa: {acoustic_model: korean_mfa, dictionary: korean_mfa, version: v3.0.0}
    decimal_mark: "."
    signs: {"%": 퍼센트}
    filled_pauses: [어, 음]

  - code: nl
    names: [dutch, nld, dut]
    scripts: [Latin]
    mfa: {acoustic_model: dutch_cv, dictionary: dutch_cv, version: v2.0.0}
    signs: {"&": en, "%": procent, "$": dollar, "£": pond, "€": euro}
    spelling: {scripts: [Latin], nucleus: "[aeiouyáéèóëïöü][aeiouéó]*"}
    filled_pauses: [eh, ehm, uh, uhm]

  - code: pcm
    names: [naija]
    scripts: [Latin]
    numbers: en
    decimal_mark: "."
    spelling: {english_words: true}
    filled_pauses: [ehm, ehn, eh, erm, hmm, mm]

  - code: pl
    names: [polish, pol]
    scripts: [Latin]
    mfa: {acoustic_model: polish_mfa, dictionary: polish_mfa, version: v2.0.0a}
    signs: {"&": i, "%": procent, "€": euro}
    spelling: {scripts: [Latin], nucleus: "i?[aeouyąęó]|i"}
    filled_pauses: [yy, yyy, ee, eee, mm]

  - code: pt
    names: [portuguese, por]
    scripts: [Latin]
    mfa: {acoustic_model: portuguese_mfa, dictionary: portuguese_mfa, version: v2.0.0a}
    signs: {"&": e, "%": por cento, "$": dólares, "£": libras, "€": euros}
    spelling:
      scripts: [Latin]
      nucleus: "[ãõ][eo]?|[aeoáàâéêóô][iu]?|ui|iu|[iuíú]"
      silent: "(?<=[qg])u(?=[aeioãáéêí])"
    filled_pauses: [eh, ahn, hum]

  - code: ru
    names: [russian, rus]
    scripts: [Cyrillic]
    mfa: {acoustic_model: russian_mfa, dictionary: russian_mfa, version: v3.1.0}
    signs: {"&": и, "%": процентов, "€": евро}
    filled_pauses: [э, ээ, эм, мм]

  - code: sv
    names: [swedish, swe]
    scripts: [Latin]
    mfa: {acoustic_model: swedish_mfa, dictionary: swedish_mfa, version: v3.0.0}
    signs: {"&": och, "%": procent, "$": dollar, "£": pund, "€": euro}
    spelling: {scripts: [Latin], nucleus: "[aeiouyåäöé]", silent: "(?<=[st])i(?=on)"}
    filled_pauses: [eh, öh, ehm, öhm]

  - code: zh
    names: [mandarin, chinese, cmn, zho, chi]
    scripts: [Han]
    stanza: zh-hans
    mfa: {acoustic_model: mandarin_mfa, dictionary: mandarin_china_mfa, version: v3.0.0}
    decimal_mark: "."
    filled_pauses: [嗯, 呃]

# The languages for which Stanza 1.15 has a default parser. Where it has both kinds, the first is used.
parsers:
  constituency: >-
    da de en es id it ja pt vi zh-hans
  dependency: >-
    ab af ar as be bg bor bxr ca ckb cop cs cu cy da de egy el en es et eu fa fi fo fr frm fro ga gd gl got grc gv hbo
    he hi hr hsb ht hu hy hyw id is it ja ka kk kmr ko kpv ky la lij lt lv lzh mr mt myv naq nb nds nl nn oc olo or
    orv ota pcm pl pro pt qaf qpm qtd ro ru sa say sd sdh sk sl sme sq sr sv swl ta te th tr ug uk ur uz vi wo wuu xcl
    yi yrl zh-hans zh-hant zza
