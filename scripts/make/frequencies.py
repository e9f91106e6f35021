"""Rebuild wordlists/frequencies.txt. Needs `pip install wordfreq==3.1.1 spylls==0.1.7`.

wordfreq does not tell JAMES from a word, so a word is kept only if it is on a list of answers or
spylls's American dictionary has it in lower case. The three lists below are model-labelled, from
reading the words that passed without them.
"""

from importlib import import_module
from pathlib import Path

from wordle_coach import wordlists

# The least Zipf frequency of an everyday word. The original answers were already chosen for being
# known, and most of those that are rarer than this are like OVINE, CAVIL and ECLAT.
LEAST_IF_ORIGINAL = 2.1
LEAST = 3.0  # once in a million words

# Words that owe most of their frequency to a name.
NAMES = """
    alder bates beryl betty billy bobby bower brill bursa capri carol colts croft curie degas dolly
    drake dumbo dutch emery ester fanny firth fritz gabby hales hanks harry heath hertz hicks hogan
    homer intel japan jenny jerry jimmy johns koran lacey laird leach lynch marge maria mason mecca
    missy molly moray pasha patsy peter pinot ponce quran ralph randy ravel roger roman romeo roper
    rowan sally saran savoy sears seine serge shiva smith sonny stein swain swede terra terry tonga
    torah trump twain waldo wales wally welch welsh wight wiles willy xerox yahoo
"""
# Known, but not for a coach to suggest.
COARSE = """
    asses bitch boner boobs booby booty busty butch butts buxom chink cocks cunts dicks dildo dykes
    enema farts fecal feces fucks gipsy gonad grope gypsy harem horny hussy hymen jihad kinky leper
    mammy moron negro nigga nudes penis porno prick pubic pussy pygmy queer raped rapes semen shits
    sissy slave sluts sperm spunk sucks titty wench whore
"""
# Frequent in print, but jargon, dialect, foreign, dated, or a form that nobody would think of.
UNFAMILIAR = """
    abate abled acrid aegis affix afire afoul agape agate aglow agora allay amble amino amity amour
    amply annul anode antic aping ardor ascot ashen assay atoll augur avian axial axiom baler barre
    basal bawdy befit begat beget belie beset betel bezel biddy bilge biome bitty bleat bluer boney
    borax bough boule briar briny bused butte bylaw cabal cacao cadre caput carte caulk cavil chard
    chide chino clued codex conic copse corps covey coyly credo creme cress crick crier crone croup
    crump curio datum daunt decry deign dilly diode dirge ditty dowdy dowel downy droid droit droll
    dross dryly duchy dukes dunno dwelt egret elegy elfin ennui epoch ethyl etude extol eying femme
    fetid fibre ficus filer filmy flack flout foist folio footy franc frond fugue furor gable gaily
    gamut gayer gayly genus glyph gnash goers golem gonna goths gotta gulch halal harpy haute helix
    hovel humph humus idler idyll iliac imbue impel ingot inlay ionic isles islet joist junta kanji
    kappa kinda knave kneed leafs leant lemme liege liken lithe litre loamy loath locus lumen lupus
    mains mambo mamma mange masse mater matey maxim mealy metre midge modal modus momma moors mould
    moult mucky nadir nexus nitro nosey octal octet odder ombre opine outta ovate overs ovoid padre
    palsy papal payee payer pesos petit petri piney pithy plait plied plunk polyp posit prima primo
    proto pulpy pupal quasi quoth radii rajah rearm rebar rebus rebut recon recut reedy refit remit
    renal retch revue rondo ruder sahib salvo saner satyr scion scree scrum segue serif shalt sheik
    shied shire shorn shuck shunt sigma sinew skiff sloop smite smote sooth sorta sower spurn squib
    staid stave stead sully sumac supra surer swami swash swath swill synod synth tacit tapir tatty
    telly tenet tepee theta thine tilde tithe tonal tonne torus trans triad trice trope truss tryst
    tubal tulle twixt umbra vapid versa verso verve vitro wanna warty weedy whats whelp wooly wrack
    wrest wryly zonal
"""


def main() -> None:
    zipf = import_module("wordfreq").zipf_frequency
    dictionary = import_module("spylls.hunspell").Dictionary.from_files("en_US")
    original = set(wordlists.load("answers-2315"))
    answers = original.union(wordlists.load("answers-3158"))
    names, unsuited = set(NAMES.split()), {*COARSE.split(), *UNFAMILIAR.split()}
    lines: list[str] = []
    for word in wordlists.load("guesses-14855"):
        frequency: float = zipf(word, "en")
        if frequency and word not in names and (word in answers or dictionary.lookup(word)):
            common = frequency >= (LEAST_IF_ORIGINAL if word in original else LEAST)
            mark = "+" if common and word not in unsuited else "-"
            lines.append(f"{word} {frequency:.2f} {mark}\n")
    path = Path(__file__).parents[2] / "wordlists" / "frequencies.txt"
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    print(f"{len(lines)} words, {sum('+' in line for line in lines)} of them everyday")


if __name__ == "__main__":
    main()
