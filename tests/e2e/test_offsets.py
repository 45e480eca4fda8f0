"""A `boxcol` that is not centred on its entity, as clients and recordings see it."""

from harness.desktop import needs_desktop
from harness.process import ROOT
from harness.replay import replay_everywhere
from harness.waiting import until
from springberry import UNIT, Client

KEPT = ROOT / "tests" / "replay" / "offset"
WORLD = KEPT / "world"  # a green spring at [-4, 0, 0], whose box is 8 to the right and half sunk


def test_a_client_is_told_the_offset(rig):
    with Client(rig.serve(WORLD).address, "party", "pia", "t" * 32) as pia:
        until(lambda: pia.step() is not None and pia.world.ready, "the map has come")
        offsets = {entity.kind: entity.offset for entity in pia.world.entities.values()}
    assert offsets == {"spring": (8 * UNIT, -UNIT // 2, 0), "player": (0, 0, 0)}


def test_a_recording_made_before_offsets_were_told_still_matches(rig):
    """The first release recorded it, so it is never renewed."""
    replay_everywhere(rig, KEPT / "joining.sbrec", "--world", WORLD)


@needs_desktop
def test_the_window_draws_the_spring_where_it_launches(rig, desktop):
    rig.serve(WORLD)
    desktop.play()
    desktop.focus("Springberry: ada")
    until(lambda: "00ff00" in desktop.pixels(520, 200, 400, 200), "the spring shows on the right")
    assert "00ff00" not in desktop.pixels(0, 0, 480, 540)
