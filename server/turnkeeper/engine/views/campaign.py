"""Life between fights: rests, upkeep, traps, NPCs and downtime."""

from turnkeeper_protocol import entities as view
from turnkeeper_protocol.commands import ActivitySpec

from ..entities import Activity, Camp, CampaignState, Npc, Project, Settlement, Trap, Upkeep
from ..sight import Eyes
from ..state import Table
from .base import seen_among, shows


@shows(CampaignState)
def _campaign(_: Table, campaign: CampaignState, __: Eyes) -> view.CampaignView:
    return view.CampaignView(campaign.provisions, campaign.in_dungeon)


@shows(Upkeep)
def _upkeep(table: Table, upkeep: Upkeep, eyes: Eyes) -> view.UpkeepView | None:
    if not eyes.knows(table.creature_by(upkeep.id)):
        return None
    return view.UpkeepView(
        purse=upkeep.purse,
        lifestyle=upkeep.lifestyle,
        hit_dice_spent=upkeep.hit_dice_spent,
        days_hungry=upkeep.half_days_hungry / 2,
        thirsty=upkeep.thirsty,
        load=upkeep.load,
        days_trained=upkeep.days_trained,
    )


@shows(Camp)
def _rest(table: Table, camp: Camp, eyes: Eyes) -> view.RestView:
    creatures = seen_among(table, camp.creatures, eyes)
    actions = {id: action for id, action in camp.actions.items() if id in creatures}
    results = {action: success for action, success in camp.results.items() if action in actions.values()}
    return view.RestView(camp.kind, camp.status, camp.dc, camp.ends_at, creatures, actions, results)


@shows(Trap)
def _trap(_: Table, trap: Trap, eyes: Eyes) -> view.TrapGlimpse | None:
    if not eyes.gm:
        return view.TrapGlimpse(trap.name, trap.status, trap.magical) if trap.found else None
    return view.TrapView(
        name=trap.name,
        status=trap.status,
        magical=trap.magical,
        found=trap.found,
        near=trap.near,
        severity=trap.severity,
        dc=trap.dc,
        find_dc=trap.to_find,
        disarm_dc=trap.to_disarm,
        to_hit=trap.to_hit,
        save=trap.save,
        half=trap.half,
        damage=trap.damage,
        damage_type=trap.damage_type,
        effect=trap.effect.name if trap.effect else None,
        note=trap.note,
    )


@shows(Npc)
def npc_as_seen(_: Table, npc: Npc, eyes: Eyes) -> view.NpcGlimpse | None:
    if eyes.gm:
        return view.NpcView(npc.name, npc.attitude, npc.goal, npc.goal_known, npc.hidden, npc.guarded, npc.note)
    if npc.hidden:
        return None
    return view.NpcGlimpse(npc.name, None if npc.guarded else npc.attitude, npc.goal if npc.goal_known else None)


@shows(Settlement)
def _settlement(_: Table, place: Settlement, __: Eyes) -> view.SettlementView:
    return view.SettlementView(place.name, place.kind, place.living_percent, place.daily_tax, place.offers)


def activity_on_offer(spec: ActivitySpec) -> view.ActivityView:
    grades = tuple([view.GradeView(each.name, each.target, each.days, each.cost, each.benefit) for each in spec.grades])
    return view.ActivityView(spec.name, spec.summary, spec.phases[0].skills, grades, spec.local, spec.materials_percent)


@shows(Activity)
def _activity(_: Table, activity: Activity, __: Eyes) -> view.ActivityView:
    return activity_on_offer(activity.spec)


@shows(Project)
def _project(table: Table, project: Project, eyes: Eyes) -> view.ProjectView | None:
    if not eyes.knows(table.creature_by(project.creature)):
        return None
    phases = [
        view.PhaseView(phase.name, phase.skills, stint.skill, stint.progress, stint.target, stint.days, stint.cost)
        for phase, stint in zip(project.activity.phases, project.stints, strict=True)
    ]
    return view.ProjectView(
        name=f"{table.creature(project.creature).name}: {project.label}",
        creature=project.creature,
        activity=project.activity.name,
        grade=project.grade,
        subject=project.subject,
        status="needs_terms" if project.needs_terms and project.status == "active" else project.status,
        phases=tuple(phases),
        phase=project.phase,
        days_worked=project.days_worked,
        days_banked=project.days_banked,
        repeat=project.repeat,
        reward=project.reward,
        drain=project.drain,
        complications=project.complications,
        mishaps=project.activity.mishaps if eyes.gm else None,
    )
