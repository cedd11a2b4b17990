"""What people do with a 360° laptop."""

from Benchmarks.Hinge.story import Story

# --- Scenes that never leave laptop mode


def desk(s: Story) -> None:
    for _ in range(3):
        s.stay((15, 25), typing=1, knocks=0.5)
        s.move((0.4, 1.2), hinge=s.between(85, 150))


def lap(s: Story) -> None:
    for _ in range(4):
        s.handle((0.6, 2), hinge=s.between(100, 165), pitch=s.between(-10, 40), roll=s.between(-20, 20))
        s.type((10, 15), hand=0.5)


def flat(s: Story) -> None:
    """Open at 180°: pushed against the desk, then propped up and shown round."""
    s.type()
    s.move((0.6, 2), hinge=s.between(177, 185))
    s.stay((10, 15), knocks=1)
    for _ in range(4):
        s.handle((0.7, 2), pitch=s.between(10, 90), roll=s.between(-60, 60))
        s.stay((5, 8), knocks=0)


def book(s: Story) -> None:
    s.type()
    for _ in range(5):
        s.handle(
            (0.8, 2), hinge=s.between(110, 183), pitch=s.between(-20, 40), roll=s.side * s.between(45, 90)
        )
        s.stay((8, 12))


def bed(s: Story) -> None:
    s.type()
    for _ in range(4):
        s.handle(
            (1, 2.5), hinge=s.between(70, 170), pitch=s.between(-40, 90), roll=s.side * s.between(60, 105)
        )
        s.stay((10, 15), hand=0.2, typing=0.5)


def close(s: Story) -> None:
    """Slammed, shut slowly, and left ajar on a pen."""
    for seconds, hinge in (((0.4, 0.8), 0), ((3, 6), 0), ((1, 2), s.between(3, 20))):
        s.type()
        s.move(seconds, hinge=hinge, typing=0)
        s.stay((5, 8))
        s.move((0.8, 2), hinge=s.between(95, 135))
    s.type()


def carry_open(s: Story) -> None:
    s.type()
    for _ in range(4):
        s.handle(
            (0.6, 1.5), hinge=s.between(40, 180), pitch=s.between(-30, 60), roll=s.side * s.between(0, 90)
        )
        s.stay((10, 15), walk=s.between(0.6, 1.4))


def carry_closed(s: Story) -> None:
    s.type()
    s.move((0.5, 2), hinge=0, typing=0)
    s.stay((1, 2))
    for _ in range(4):
        s.handle((0.8, 2), pitch=s.between(-180, 180), roll=s.between(-90, 90))
        s.stay((8, 12), walk=s.between(0, 1.4))
    s.handle((1, 2), pitch=0, roll=0, walk=0)
    s.unfold()


def dead_switch(s: Story) -> None:
    """Closed and carried, with a lid switch that never says so."""
    s.lid_switch_works = False
    carry_closed(s)


def train(s: Story) -> None:
    s.begin(train=s.between(0.7, 1.3), knocks=1)
    s.type((20, 30))
    s.handle((1, 2), hinge=s.between(165, 183), pitch=s.between(0, 50))
    s.type((25, 35), hand=0.5)


# --- Scenes with folds


def tent(s: Story) -> None:
    s.type()
    for _ in range(3):
        hinge = s.between(280, 325)
        s.fold(hinge, hinge / 2 - 270)
        s.stay((6, 10), hand=0, knocks=0.5)
        s.unfold()


def stand(s: Story) -> None:
    """Keys down on the desk."""
    s.type()
    for _ in range(3):
        s.fold(s.between(270, 320), 180)
        s.stay((6, 10), hand=0, knocks=0.5)
        s.unfold()


def tablet(s: Story) -> None:
    s.type()
    for _ in range(3):
        s.fold(s.between(355, 360), s.between(180, 240))
        s.stay((5, 8))
        s.handle((1, 2), pitch=180)
        s.stay((4, 6), hand=0)
        s.unfold()


def portrait(s: Story) -> None:
    s.type()
    s.fold(s.between(355, 360), s.between(180, 240))
    for _ in range(5):
        s.handle((0.5, 1.5), pitch=s.between(160, 220), roll=s.rng.choice([-1, 1]) * s.between(45, 95))
        s.stay((6, 10), walk=s.rng.choice([0, 1]))
    s.handle((0.8, 1.5), roll=0, walk=0)
    s.unfold()


def train_fold(s: Story) -> None:
    s.begin(train=s.between(0.7, 1.3), knocks=1)
    s.type()
    for _ in range(3):
        s.fold(s.rng.choice([s.between(280, 320), 360]), s.between(180, 220))
        s.stay((8, 12))
        s.unfold(hand=0.5)


def halfway(s: Story) -> None:
    """Held between the modes, where either is right but flapping is not."""
    s.type()
    for _ in range(2):
        s.handle((1, 2), hinge=s.between(192, 208), pitch=s.between(10, 60))
        s.stay((12, 18))
        s.unfold()


# --- Scenes whose folds the sensors cannot watch


def start_folded(s: Story) -> None:
    s.begin(hinge=s.between(355, 360), pitch=s.between(180, 245), hand=s.rng.choice([0, 1]))
    s.stay((8, 12))
    s.unfold()


def sideways(s: Story) -> None:
    """Folded and unfolded like a book, with the hinge vertical."""
    s.type()
    for hinge, pitch in ((s.between(355, 360), s.between(180, 230)), (s.between(95, 135), 0)):
        s.handle((1, 2), roll=s.side * s.between(80, 90))
        s.handle((1.5, 3), hinge=hinge, pitch=pitch)
        s.stay((2, 4))
        s.handle((1, 2), roll=0)
        s.stay((6, 9))


EVERYDAY = [
    desk,
    lap,
    flat,
    book,
    bed,
    close,
    carry_open,
    carry_closed,
    dead_switch,
    train,
    tent,
    stand,
    tablet,
    portrait,
    train_fold,
    halfway,
]
# Scenes, traces of each, and the range of a further offset in z, in m/s².
CLASSES = {
    "everyday": (EVERYDAY, 8, (0, 0)),
    "unseen": ([start_folded, sideways], 12, (0, 0)),
    "offset": (EVERYDAY, 3, (1.5, 3.5)),
}
