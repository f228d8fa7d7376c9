from players.models import Player, Report
from tests.support.world import ANYONE, Rule

OPERATOR = frozenset({"friend"})


def rules(world):
    Player.objects.filter(pk=world.friend.pk).update(is_staff=True)
    report = Report.objects.create(player=world.member, name="Member")
    return [
        Rule("/about", ANYONE),
        Rule("/report", ANYONE, post={"name": "Member", "reason": "Rude"}),
        Rule("/operator/", OPERATOR),
        Rule("/operator/end-link", OPERATOR, post={"link": f"/join/{world.club.invite}"}),
        Rule(
            "/operator/players/<id:player_id>",
            OPERATOR,
            post={"action": "hide"},
            player_id=world.member.pk,
        ),
        Rule("/operator/reports/<id:report_id>/dismiss", OPERATOR, post={}, report_id=report.pk),
    ]


def sealed(scene):
    return {"player_id": scene.player.id, "report_id": 1}
