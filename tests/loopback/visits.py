"""Places that the bot is not in, where someone has the app on their own account."""

from dataclasses import dataclass

from tests.loopback import payloads

FOLLOW_UPS = 5

PRIVATE_CHANNEL = 2
"""The context of a group DM, or a DM between two people."""

_GROUP_DM = 3
_ATTACH_EMBED_MENTION = 1 << 15 | 1 << 14 | 1 << 17


@dataclass(frozen=True)
class Visit:
    installer: int = 1
    in_a_server: bool = False
    replies_are_private: bool = False
    """As in a server that does not allow outside apps."""

    def reshape(self, interaction):
        """An interaction as Discord sends it from here."""
        interaction["authorizing_integration_owners"] = {"1": str(self.installer)}
        if not self.in_a_server:
            channel_id, user = interaction.pop("guild_id"), interaction.pop("member")["user"]
            del interaction["guild_locale"]
            owner = payloads.user(self.installer)
            interaction |= {
                "channel": {"id": channel_id, "type": _GROUP_DM, "owner_id": owner["id"]},
                "user": user,
                "context": PRIVATE_CHANNEL,
                "app_permissions": str(_ATTACH_EMBED_MENTION),
            }
        return interaction
