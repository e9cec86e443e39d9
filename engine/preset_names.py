"""Which presets there are, and what they are called."""

from engine.messages import msg

ABOUT_PRESETS: dict[str, str] = {
    "classic": msg("the default: the table's best hand prices each row"),
    "fujian": msg("Fujian and Taiwan: a sweep doubles, and a kill doubles again"),
    "zhejiang": msg("as fujian, with kills from three players and only declared dragons"),
    "mau-binh": msg("a Vietnamese table: dearer aces, and declared specials"),
    "western-2-4": msg("two rows of three pay 2, and all three pay 4"),
    "western-1-6": msg("two rows of three pay 1, and all three pay 6"),
}
PRESETS = tuple(ABOUT_PRESETS)
