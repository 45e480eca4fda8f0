"""Party chat, from one bot's script to another's output."""


def test_a_line_reaches_the_party_and_no_other(rig):
    rig.serve(rig.field())
    ada, ben, stranger = rig.join("Ada"), rig.join("Ben"), rig.join("Cy", session="other")
    line = 'we are #1, see a//b |money,9| "莓"'
    ada.do(f"SAY  {line} ")
    ben.expect("chat", player="Ada", text=line)
    stranger.do("sync")
    assert stranger.seen("chat") == []
    assert rig.money() == 0


def test_a_script_file_keeps_each_line_and_stops_at_a_declined_one(rig):
    rig.serve(rig.field())
    ben = rig.join("Ben")
    (rig.folder / "steps.txt").write_text("say one\nsay two\nsay a\tb\nsay never\n")
    ada = rig.run(
        "springberry-bot", "--connect", rig.server.address, "--session", "party", "--name", "Ada",
        "--identity", "ada", "--script", "steps.txt", status=1)
    assert "steps.txt:3: say: A line holds only printable text." in ada.stderr
    ben.do("sync")
    assert [line["text"] for line in ben.seen("chat")] == ["one", "two"]
