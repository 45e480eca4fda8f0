"""A session's creator kicks, locks and sets the password, with no shell."""

from harness.bot import Bot
from harness.clients import client_command
from harness.server import Server
from harness.web import WEB

TOKEN = "t" * 32


def enter(rig, name, **fields):
    peer = rig.peer()
    peer.join(name, token=TOKEN, features=["access"], **fields)
    return peer


def refusal(rig, name, **fields):
    peer = rig.peer()
    peer.ask_to_join(name, token=TOKEN, **fields)
    return peer.parting_reason()


def test_only_the_creator_has_a_say(rig):
    rig.serve()
    ada, bo = enter(rig, "ada"), enter(rig, "bo")
    bo.expect("access", creator="ada")
    for request in ("kick", "lock_session", "set_password"):
        bo.send(request, player="ada", on=True, password="mine")
        bo.expect("declined", request=request, reason="not_creator")
    for fields in ({"player": "ada"}, {"player": "nobody"}, {"player": "x" * 900}, {}):
        ada.send("kick", **fields)
        ada.expect("declined", request="kick", reason="no_target")
    ada.send("set_password", password="x" * 129)
    ada.expect("declined", request="set_password", reason="refused")
    enter(rig, "cy")


def test_the_operators_session_has_no_creator(rig):
    rig.serve()
    rig.run("springberry", "admin", "--db", rig.db, "create", "party")
    ada = enter(rig, "ada")
    ada.send("set_password")
    ada.expect("declined", reason="not_creator")


def test_a_lock_keeps_out_newcomers_and_the_kicked_even_after_a_move(rig):
    rig.serve()
    ada = rig.join("ada")
    bo, cy = enter(rig, "Bo Peep"), enter(rig, "cy")
    ada.do("kick bo peep", "kick cy")
    assert bo.parting_reason() == cy.parting_reason() == "kicked"
    cy = enter(rig, "cy")
    ada.do("lock_session")
    cy.expect("access", locked=True)
    ada.leave()
    rig.server.stop()

    rig.run("springberry", "save", "export", "party", "--db", rig.db, "--output", "party.json")
    rig.db = rig.folder / "moved.db"
    rig.run("springberry", "save", "import", "party.json", "--db", rig.db)
    rig.serve()
    assert refusal(rig, "Bo Peep") == refusal(rig, "di") == "locked"
    enter(rig, "cy")
    rig.join("ada").do("unlock_session")
    enter(rig, "Bo Peep")


def test_resetting_the_creators_login_lifts_the_lock(rig):
    rig.serve()
    rig.join("ada").do("lock_session")
    rig.run("springberry", "admin", "--db", rig.db, "reset", "party", "ada")
    enter(rig, "bo")


def test_a_lock_is_saved_in_postgres(rig, postgres):
    rig.serve()
    ada = rig.join("ada")
    enter(rig, "bo")
    ada.do("kick bo", "lock_session", "set_password crumbs")
    ada.leave()
    rig.server.stop()
    rig.serve()
    assert refusal(rig, "bo") == "wrong_session_password"
    for name in "bo", "cy":
        assert refusal(rig, name, password="crumbs") == "locked"


def test_a_creator_reconnects_with_the_new_password(rig):
    server = rig.serve()
    ada = rig.spawn(Bot, "ada", client_command("bot", server.address, "--reconnect"))
    ada.do("set_password crumbs")
    server.kill()
    rig.server = rig.spawn(Server, "the next server", rig.serve_command(listen=server.address))
    rig.server.wait_until_ready()
    ada.expect("reconnecting")
    ada.do("remove_password")


def test_the_password_is_set_and_removed_and_never_shown(rig):
    rig.serve()
    ada = rig.join("ada")
    ada.do("set_password crumbs # moss")
    assert refusal(rig, "bo") == "wrong_session_password"
    bo = enter(rig, "bo", session_password="crumbs # moss")
    bo.expect("access", has_password=True)
    ada.do("remove_password")
    assert not bo.expect("access").get("has_password")
    enter(rig, "cy")
    assert "crumbs" not in ada.stdout + rig.server.stderr


def test_from_the_page(rig, browse):
    server = rig.serve(rig.field(), *WEB)
    page = browse()
    page.join(f"{server.web_url()}/play/party", "ada")
    bo = enter(rig, "bo")
    page.press("h")
    page.click("Guests")
    page.click("Send away")
    assert bo.parting_reason() == "kicked"
    page.sees("dialog p", "Nobody else is here.")
    page.click("Lock the party", "label")
    page.sees("input[name=locked]:checked")
    assert refusal(rig, "bo") == "locked"
    page.click("A new password", "label")
    page.enter("crumbs")
    page.sees("dialog p", "The party has a password.")
    assert refusal(rig, "cy") == "wrong_session_password"
    page.click("Remove the password")
    page.sees("dialog p", "The party has no password.")
