"""A dungeon crawl, what is found on it, and who is met."""

from turnkeeper_protocol import entities as view

from ..entities import Crawl, EncounterTable, Feature, Meeting
from ..sight import Eyes
from ..state import Table
from .base import seen_among, shows


@shows(Crawl)
def _crawl(table: Table, crawl: Crawl, eyes: Eyes) -> view.CrawlView:
    order = seen_among(table, crawl.order, eyes)
    actions = {id: doing for id, doing in crawl.actions.items() if id in order}
    odds = (crawl.table, crawl.every, crawl.chance) if eyes.gm else (None, None, None)
    return view.CrawlView(crawl.area, crawl.place, crawl.turn, crawl.feet, crawl.dark, order, actions, *odds)


@shows(Feature)
def _feature(_: Table, it: Feature, eyes: Eyes) -> view.FeatureGlimpse | None:
    if eyes.gm:
        secrets = (it.found, it.notes, it.noise, it.noise_is, it.damage, it.save)
        return view.FeatureView(it.kind, it.name, it.place, it.state, it.spiked, *secrets)
    state = "closed" if it.state in ("stuck", "locked") and not it.tried else it.state
    return view.FeatureGlimpse(it.kind, it.name, it.place, state, it.spiked) if it.found else None


@shows(EncounterTable)
def _encounter_table(_: Table, rows: EncounterTable, eyes: Eyes) -> view.EncounterTableView | None:
    return view.EncounterTableView(rows.name, rows.roll, rows.rows) if eyes.gm else None


@shows(Meeting)
def _meeting(table: Table, meeting: Meeting, eyes: Eyes) -> view.MeetingView | None:
    seen = seen_among(table, meeting.creatures, eyes)
    if not (seen or eyes.gm):
        return None
    return view.MeetingView(
        creatures=seen,
        stage=meeting.stage,
        distance=meeting.distance,
        unit="yards" if meeting.outdoors else "feet",
        surprised=meeting.surprised,
        first=meeting.first,
        reaction=meeting.reaction if eyes.gm else None,
        ruses_tried=meeting.ruses_tried,
    )
