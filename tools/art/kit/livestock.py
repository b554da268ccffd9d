"""Farm animals. They face right."""

from .pixels import Picture, blank, grid, outline, paste
from .sheets import Atlas

# A body, a head with its place, and where the legs hang.
SHEEP = grid("""
    ...77.777...
    .7777777776.
    777767777766
    777777767766
    677677777665
    667777677655
    .6666666655.
    ..55.555.5..
    """), grid("""
    ..777.
    .77776
    43663.
    .43333
    .37373
    .33333
    ..332.
    """), (9, 0), "32", (2, 4, 7, 9)
COW = grid("""
    ..7777332777...
    .777733222777..
    677777222777776
    673377777777776
    633227777733776
    26222777732226.
    2667776666226..
    ..6666KK66655..
    """), grid("""
    .f...f.
    .e777e.
    2327773
    .22777.
    .70707.
    .7KKKKK
    ..KJKJK
    ..JJJJ.
    """), (11, -1), "63", (2, 4, 9, 11)
PIG = grid("""
    ....yyyyy...
    K.yyyyyKKKK.
    .KyKKKKKKKKK
    K.KKKKKKKKKK
    ..KKKKKKKKJJ
    ..JKKKKKJJJJ
    ...JJJJJJJJ.
    """), grid("""
    Jy..J..
    JKyyK..
    .KKKKK.
    .K1KKyy
    .KKKJIJ
    .JKKJJJ
    """), (9, 0), "JI", (3, 5, 8, 10)
HEN = grid("""
    7.......
    77..777.
    77777776
    67667776
    .675666.
    ..6665..
    """), grid("""
    .CC..
    .77..
    771EE
    777C.
    """), (5, -3), "ED", (3, 5)


def pose(animal: tuple, step: int | None = None, head_drop: int = 0) -> Picture:
    body, head, (head_x, head_y), leg, hips = animal
    picture = blank(22, 16)
    left, top = (22 - head_x - head.shape[1]) // 2, 13 - len(body)
    bob = 1 if step in (0, 2) else 0
    for number, hip in enumerate(hips):
        lifted = step is not None and step == number % 2 * 2
        paste(picture, grid(f"{leg[0]} {leg[0]} {leg[0]} {leg[1]}"), left + hip + lifted, 11 - lifted)
    paste(picture, body, left, top - bob)
    paste(picture, head, left + head_x + (head_drop > 1), top + head_y - bob + head_drop)
    return outline(picture, "1")


def add_animals(atlas: Atlas) -> None:
    for name, animal in {"sheep": SHEEP, "cow": COW, "pig": PIG, "hen": HEN}.items():
        low = 1 + len(animal[0]) - len(animal[1]) - animal[2][1]
        atlas.animate(f"{name}_stand", [pose(animal, None, drop) for drop in (0, 1, low, low + 1)]
                      + [pose(animal, None, drop) for drop in (low, low + 1, 1)],
                      (1300, 90, 260, 260, 260, 260, 90))
        atlas.animate(f"{name}_walk", [pose(animal, step) for step in range(4)], 130)
