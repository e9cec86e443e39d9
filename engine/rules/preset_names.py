"""Which presets there are, and what they are called."""

from engine.wording.messages import msg

ABOUT_PRESETS: dict[str, str] = {
    "classic": msg("the default: the table's best hand prices each row"),
    "fujian": msg("Fujian and Taiwan: a sweep doubles, and a kill doubles again"),
    "zhejiang": msg("as fujian, with kills from three players and only declared dragons"),
    "mau-binh": msg("a Vietnamese table: dearer aces, and declared specials"),
    "western-2-4": msg("two rows of three pay 2, and all three pay 4"),
    "western-1-6": msg("two rows of three pay 1, and all three pay 6"),
    "sam-kong": msg("a Thai table: suits break ties, and a foul pays 6"),
    "capsa": msg("Indonesian capsa susun: dearer rows, and few specials"),
    "banker": msg("everyone against one, with bets, as in Hong Kong"),
    "open-face": msg("open-face and Pineapple, from the final 13 cards, with royalties"),
}
PRESETS = tuple(ABOUT_PRESETS)

# No house rules can have these names. Some may have been saved under a later preset's, before it came.
FIRST_PRESETS = PRESETS[:6]

# What players call each game.
KNOWN_AS: dict[str, str] = {
    "classic": msg("Classic Thirteen Water"),
    "fujian": msg("Fujian 十三水, Taiwan 十三支"),
    "zhejiang": msg("Zhejiang 罗松"),
    "mau-binh": msg("Mậu binh"),
    "western-2-4": msg("Chinese poker, 2-4"),
    "western-1-6": msg("Chinese poker, 1-6"),
    "sam-kong": msg("Sam kong ไพ่สามกอง"),
    "capsa": msg("Capsa susun"),
    "banker": msg("Banker 庄家"),
    "open-face": msg("Open-face, Pineapple"),
}
