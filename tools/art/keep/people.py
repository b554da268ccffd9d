"""People, put together from a head, a body and legs. Each part faces down, right and up."""

from kit.pixels import Picture, blank, grid, grids, outline, paste
from kit.sheets import Atlas

# X, Y and Z are the light, middle and dark of their clothes, and L and M those of their hair.
HELM = """
    .....XX..... ..XXXY...... .....XX.....
    ....XYYZ.... .XYYYYY..... ....XYYZ....
    ...67YZ54... YZ.677654... ...67YZ54...
    ..67766554.. Z.67776654.. ..677YZ554..
    .6776665544. .5676666554. .6776YZ5544.
    .6666655544. .5666555555. .66666Z5544.
    .5444444443. .45554444444 .5666555443.
    .5xyyyyyyx3. .4554xyyyy.. .5555554443.
    .5y1yyyy1x3. .4554yyy1yy. .4555544433.
    .4y1yyyy1x3. .3444xyy1yy. .4444443333.
    ..4xyyyxx3.. ..3344xyyx.. ..33333332.."""
HOOD = """
    ............ ............ ............
    .....XY..... .XY......... .....XY.....
    ...XXXYYZ... .YXXXXXY.... ...XXXYYZ...
    ..XXYYYYYZ.. ..YXXYYYYY.. ..XXXYYYYZ..
    .XXYYYYYYYZ. .ZYYYYYYYYY. .XXXYYYYYYZ.
    .XYZZZZZZYZ. .ZYYYYZZZZZ. .XXYYYYYYYZ.
    .YZLLLLMMZZ. .ZYYYZLLLLM. .XYYYYYYYZZ.
    .YLLyyLyyMZ. .ZYYZLLyyL.. .YYYYYYYYZZ.
    .YL1yyyy1MZ. .ZYYZLyy1yy. .YYYZYYZZZZ.
    .Zy1yyyy1xZ. .ZZYZMyy1yy. .ZYYYZZZZZZ.
    ..ZxyyyxxZ.. ..ZZZMxyyx.. ..ZZZYZZZZ.."""
HAT = """
    ......XYZ... ..YXX....... ...XYY......
    .....XYZ.Z.. .Z.YXY...... ..Y.XYY.....
    ....XXYZ.... ...YXXY..... ....XXYZ....
    ...XXYYYZ... ...YXXYYZ... ...XXYYYZ...
    ...FEEEDD... ...EFEEED... ...FEEEDD...
    XXXXYYYYYYZZ YXXXXYYYYYYZ XXXXYYYYYYZZ
    .YZZZZZZZZZ. .ZZZZZZZZZZ. .YYYYYYYZZZ.
    .LxxxxxxxxM. ..LLLxxxxx.. .MMMMMMMMMM.
    .Ly1yyyy1xM. ..LLLyyy1yy. .LLLLLLLLMM.
    .LLyyxxyyMM. ..MLLLyyLLx. .LLLMLLMLMM.
    ..LLLLLLLM.. ...MMLLLLL.. ..LLMLLMMM.."""
HAIR = """
    ............ ............ ............
    ............ ............ ............
    ............ ............ ............
    ...LLLLLM... ...LLLLLM... ...LLLLLM...
    ..LLLLLLMM.. ..LLLLLLLMM. ..LLLLLLMM..
    .LLLLLMLLMM. .MLLLLLLMLM. .LLLLLLLLMM.
    .LLMyyxMMMM. .MLLLMMyxM.. .LLLLLLLMMM.
    .LMyyyyyyxM. .MLLMyyyyy.. .LLLMLLLMMM.
    .My1yyyy1xM. .MMMxyyy1yy. .MLLMLLMMMM.
    .xy1yyyy1xx. ..MMxyyy1yy. .xMMMMMMMMx.
    ..xKyyyxKx.. ...MMxKyyx.. ..xMMMMMMx.."""
TUNIC = """
    .65XXYYYZ54. ....XXYYZ... .65XXYYYZ54.
    .54XYFEYZ43. ...YX65YZ... .54XYYYYZ43.
    .yxYYEDYZxx. ...YY54YZ... .yxYYYYYZxx.
    ...bbEEbb... ...bbyxbb... ...bbbbbb...
    ...XYYYZZ... ...YYYYZZ... ...XYYYZZ..."""
ROBE = """
    .XXYLLLMYYZ. ....XXYLL... .XXYYYYYYYZ.
    .XYXYLMYZYZ. ...YXXYYZ... .XYXYYYYZYZ.
    .yxXYEYYZxx. ...YYXYZZ... .yxXYYYYZxx.
    ..XXYEYYZZ.. ..YYYyxYZ... ..XXYYYYZZ..
    ..XYYEYYZZ.. ..YYYYYYZZ.. ..XYYZYYZZ..
    ..EEEEDDDD.. ..EEEEDDDD.. ..EEEEDDDD.."""
# Standing, and then with each foot forward.
LEGS = grids("""
    ...32..32... ...32..cb... ...cb..32...
    ...cb..cb... ...cb....... .......cb...""")
SIDE_LEGS = grids("""
    .....32..... ...22..32.c. ..b32..22...
    .....ccb.... ...bb...cc.. ..c.....bb..""")
CROWN = grid("F..F7..E FE.FE.ED FEECBEDD")
SWORD = grid(".7. .75 .75 .75 .75 .75 EED .c. .E.")
BOW = grid("e.. fe. f.d f.d f.d f.d f.c f.c fc. c..")
STAFF = grid(".v. v7u uut .e. .d. .d. .d. .d. .d. .d. .c. .c. .c.")
SPEAR = grid(".7. 765 .5. .C. .d. .d. .d. .d. .d. .d. .d. .d. .c. .c. .c. .c. .c.")
# A head, a body, the colours of XYZLM, and what is held, with its y.
PEOPLE = {
    "knight": (HELM, TUNIC, "DCBdc", SWORD, 9),
    "ranger": (HOOD, TUNIC, "vutDC", BOW, 10),
    "wizard": (HAT, ROBE, "JIH76", STAFF, 8),
    "guard": (HELM, TUNIC, "pondc", SPEAR, 4),
    "queen": (HAIR, ROBE, "CBAED", None, 0),
    "miller": (HAIR, TUNIC, "76ecb", None, 0),
    "shepherd": (HOOD, TUNIC, "fed65", grid("ed. d.d ..d .d. .d. .d. .d. .d. .c. .c. .c. .c."), 9),
    "weaver": (HAIR, ROBE, "qpo32", None, 0),
}


def pose(name: str, facing: int, legs: int = 0, bob: int = 0) -> Picture:
    head, body, colors, held, held_y = PEOPLE[name]
    legend = dict(zip("XYZLM", colors))
    if body is TUNIC and head is not HELM:
        legend |= {"6": colors[0], "5": colors[1], "4": colors[2], "3": colors[2]}
    picture, held_x = blank(20, 23), (2, 13, 14)[facing]
    swing = (0, -1, 1)[legs]
    paste(picture, (SIDE_LEGS if facing == 1 else LEGS)[legs], 4, 20)
    paste(picture, grids(body, legend)[facing], 4, 15 + bob)
    paste(picture, grids(head, dict(zip("XYZLM", colors)))[facing], 4, 4 + bob)
    if name == "queen":
        paste(picture, CROWN, 6, 5 + bob)
    if held is not None:
        paste(picture, held, held_x + (facing == 1) * (2 + min(swing, 0)), held_y + bob + swing)
    return outline(picture, "1")


def add_people(atlas: Atlas) -> None:
    for name in PEOPLE:
        for facing, word in enumerate(("down", "side", "up")):
            atlas.animate(f"{name}_stand_{word}", [pose(name, facing), pose(name, facing, 0, 1)], (620, 380))
            steps = ((1, 0), (0, -1), (2, 0), (0, -1))
            atlas.animate(f"{name}_walk_{word}", [pose(name, facing, *step) for step in steps], 110)
        atlas.add(f"{name}_face", pose(name, 0)[2:19, 2:18])
