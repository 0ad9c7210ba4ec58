#!/usr/bin/env python3
"""Rebuild the three embedded fonts. Needs Debian's fonts-mplus and fonts-noto-cjk, and fonttools."""
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

MPLUS = "/usr/share/fonts/opentype/mplus/Mplus1Code-Medium.otf"
NOTO = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
# The everyday (joyo) kanji that lie outside JIS level 1.
MORE_KANJI = "丼傲刹哺喩嗅嘲毀彙恣惧慄憬拉摯曖楷鬱璧瘍箋籠緻羞訃諧貪踪辣錮塡頰𠮟剝"


def jis_rows(first, last):
    cells = (bytes([0xA0 + row, 0xA0 + cell]) for row in range(first, last + 1) for cell in range(1, 95))
    return {ord(letter) for cell in cells for letter in cell.decode("euc_jp", "ignore")}


def write(source, letters, name):
    options = subset.Options(layout_features=[], hinting=False, desubroutinize=True)
    font = TTFont(source, fontNumber=0, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=letters)
    subsetter.subset(font)
    font.save(Path(__file__).with_name(name))
    return set(font.getBestCmap())


latin = write(MPLUS, {*range(0x20, 0x7F), *range(0xA0, 0x180), *map(ord, "–—‘’“”•…€−≈≠≤≥")}, "latin.otf")
japanese = jis_rows(4, 5) | jis_rows(16, 47) | {*map(ord, MORE_KANJI + "、。々「」『』（）・ー")}
japanese = write(MPLUS, japanese, "japanese.otf")
symbols = jis_rows(1, 3) | {*range(0x2460, 0x2474), *range(0xFF01, 0xFF5F), *map(ord, MORE_KANJI)}
write(NOTO, {letter for letter in symbols - latin - japanese if letter >= 0x2000}, "symbols.otf")
