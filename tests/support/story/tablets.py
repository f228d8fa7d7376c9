"""Steps at the club's tablet."""

from clubs.tablets import managing
from tests.support import builders as make
from tests.support.story.steps import go_on_the_roster, step


@step(3)
def play_on_the_tablet(cast):
    """Each name on its list tries whatever is open, and one who has a phone is added first."""
    if cast.chance(0.5):
        go_on_the_roster(cast)
    event = cast.pick(cast.events().live())
    added = cast.pick(cast.members(status="active"))
    token = managing.make_for_a_script(cast.olive, [added])[1]
    tablet = make.JsonClient(headers={"Authorization": f"Bearer {token}"})
    for listed in tablet.get("/tablet").json()["players"]:
        member = cast.members(status="active").get(name=listed["name"])
        person, theirs = (
            cast.person_of(member),
            event.competition.cards.filter(entry__member=member),
        )
        before = {card.pk: card.playing for card in theirs.all()}
        answer = tablet.post("/tablet/rounds", event=event.code, player=listed["id"])
        assert answer.status_code in (200, 403, 409), answer.text
        if answer.status_code == 200:
            card = theirs.get(pk=answer.json()["id"])
            assert not before or before.get(card.pk), "a second attempt"
            person.ids.add(card.player_id)
            holes = cast.pick([2, 9, 9]) - len(card.scores)
            make.score(card, card.scores + [cast.random.randrange(12) for _ in range(holes)])
