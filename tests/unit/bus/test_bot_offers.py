"""During a rolling upgrade, rooms and bots of either release understand each other's offers."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from minedash.bus.wire import BOT_OFFER, BotOffer
from minedash.protocol.terms import BotLevel


@dataclass
class FirstReleasesOffer:
    code: str
    seat: int
    level: BotLevel


OLD_OFFER = TypeAdapter(FirstReleasesOffer)
PACED = BotOffer("KWPTR", 2, "hard", ((3, "easy"),), "192.0.2.1", {2: 150})


def test_paces_arrive_under_their_seats_numbers():
    assert BOT_OFFER.validate_json(BOT_OFFER.dump_json(PACED)) == PACED


def test_old_bots_see_a_paced_seat_as_one_of_the_nearest_level():
    offer = OLD_OFFER.validate_json(BOT_OFFER.dump_json(PACED))
    assert offer == FirstReleasesOffer("KWPTR", 2, "hard")


def test_an_offer_from_old_rooms_has_no_paces():
    offer = BOT_OFFER.validate_json(OLD_OFFER.dump_json(FirstReleasesOffer("KWPTR", 2, "easy")))
    assert offer == BotOffer("KWPTR", 2, "easy", paces_ms={})
