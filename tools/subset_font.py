"""Cuts a font down to some letters: subset_font.py SOURCE LETTERS_FILE OUTPUT."""

import sys

from fontTools import subset
from fontTools.ttLib import TTFont


def main(source: str, letters_file: str, output: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # ImGui reads outlines and advances only. Names 0, 13 and 14 are the copyright and licence.
    options = subset.Options(
        hinting=False, layout_features=[], name_IDs=[0, 13, 14], notdef_outline=True
    )
    options.drop_tables += ["GPOS", "GSUB", "GDEF"]
    cutter = subset.Subsetter(options)
    with open(letters_file, encoding="utf-8") as letters:
        cutter.populate(text=letters.read())
    cutter.subset(font)
    # The licence reserves the font's own name for the unmodified font.
    for name_id in (1, 4, 6):
        font["name"].setName("PlaygroundSans", name_id, 3, 1, 0x409)
    font.save(output)


main(*sys.argv[1:])
