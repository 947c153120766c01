"""What goes wrong. Each fault takes a scene and returns the seconds that play took to resume.

Where a replica survives, that is counted from the fault, and the victim stays down meanwhile.
Where nothing can carry on, it is counted from when the missing part is started again.
The scene restarts whatever a fault leaves down.
"""

import asyncio
import json
from time import monotonic

from redis import Redis

from minedash.bus.subjects import shard_of
from minedash_cli.launcher.service_process import SERVICES
from minedash_cli.player.link import socket_url
from tests.support.relay import Relay


async def kill_a_gateway(scene):
    _a_gateway_in_use(scene).kill()
    return await scene.resumed()


async def stop_a_gateway(scene):
    return await _stop(scene, _a_gateway_in_use(scene))


async def kill_every_gateway(scene):
    return await kill_and_restart(scene, scene.stack.replicas("gateway"))


async def kill_the_owning_rooms_replica(scene):
    _an_owner(scene).kill()
    return await scene.resumed()


async def stop_the_owning_rooms_replica(scene):
    def told():
        return sum(room.steady.told_to_resend for room in scene.watched)

    before = told()
    recovery_s = await _stop(scene, _an_owner(scene))
    # Or a lone move that was lost in the handover would wait for its client's time-out.
    await scene.until(lambda: told() > before, "players to be told to resend", 10)
    return recovery_s


async def stall_a_rooms_replica_past_its_lease(scene):
    stalled = _an_owner(scene)
    stalled.freeze()
    recovery_s = await scene.resumed()
    # It wakes with old boards in memory and old moves in its socket. If it wrote any of that,
    # it shows when its successor dies and the rooms are read from Redis again.
    await asyncio.sleep(0.5)
    await scene.caught_up()
    stalled.thaw()
    await asyncio.sleep(scene.rng.uniform(0.05, 0.3))
    for successor in scene.stack.replicas("rooms"):
        if successor is not stalled:
            successor.kill()
    await scene.resumed()
    return recovery_s


async def delay_a_commit_past_its_lease(scene):
    """The network holds up a replica's commit until another replica has moved the rooms on."""
    stack, successors = scene.stack, scene.stack.replicas("rooms")
    async with Relay(stack.redis_url) as relay:
        delayed = stack.add("rooms", redis_url=relay.url)
        await asyncio.to_thread(stack.wait_ready)
        for successor in successors:
            await asyncio.to_thread(successor.stop)
        await scene.resumed()
        relay.forwarding.clear()
        for successor in successors:
            successor.start()
        recovery_s = await scene.resumed()
        await asyncio.sleep(0.5)
        await scene.caught_up()
        # Were the old commit taken, the rooms would be read back from it.
        for replica in stack.replicas("rooms"):
            replica.kill()
        relay.forwarding.set()
        await asyncio.sleep(0.2)
        stack.remove(delayed)
    return recovery_s


async def kill_bots(scene):
    return await kill_and_restart(scene, scene.stack.replicas("bots"), _bots_resumed)


async def kill_boardgen(scene):
    return await kill_and_restart(scene, scene.stack.replicas("boardgen"))


async def kill_nats(scene):
    return await kill_and_restart(scene, [scene.stack.nats])


async def kill_redis(scene):
    return await kill_and_restart(scene, [scene.stack.redis])


async def kill_redis_with_writes_in_flight(scene):
    scene.stack.redis.freeze()
    await asyncio.sleep(0.4)
    return await kill_and_restart(scene, [scene.stack.redis])


async def kill_everything(scene):
    return await kill_and_restart(scene, scene.stack.processes)


async def kill_everything_for_longer_than_a_grace(scene):
    return await kill_and_restart(scene, scene.stack.processes, down_s=35)


async def make_redis_refuse_writes(scene):
    setting = "min-replicas-to-write"
    people = [room.steady for room in scene.watched]
    with Redis.from_url(scene.stack.redis_url) as redis:
        redis.config_set(setting, 1)
        refusing_from = monotonic()
        await scene.until(lambda: not any(p.available for p in people), "players to be told", 15)
        if any(person.accepted[-1][0] > refusing_from for person in people):
            scene.ledger.findings.append(f"a move was acknowledged under {setting} 1")
        if any(rooms.ready() for rooms in scene.stack.replicas("rooms")):
            scene.ledger.findings.append(f"rooms said that it was ready under {setting} 1")
        redis.config_set(setting, 0)
    recovery_s = await scene.resumed()
    await scene.until(lambda: all(p.available for p in people), "players to be told again")
    return recovery_s


async def add_and_remove_replicas(scene):
    """One more of each service joins, and then an older one of each leaves."""
    stack, start = scene.stack, monotonic()
    leaving = [scene.rng.choice(stack.replicas(service)) for service in SERVICES]
    for service in SERVICES:
        stack.add(service)
    await asyncio.to_thread(stack.wait_ready)
    await scene.resumed()
    for replica in leaving:
        await asyncio.to_thread(stack.remove, replica)
    recovery_s = await scene.resumed(start)
    await _bots_resumed(scene)
    return recovery_s


async def restart_every_replica_in_turn(scene):
    stack, start = scene.stack, monotonic()
    for replica in [replica for service in SERVICES for replica in stack.replicas(service)]:
        await _stop(scene, replica)
        await asyncio.to_thread(stack.start)
    return await scene.resumed(start)


async def start_the_services_before_nats_and_redis(scene):
    stack = scene.stack
    for process in stack.processes:
        process.kill()
    replicas = [replica for service in SERVICES for replica in stack.replicas(service)]
    for replica in _shuffled(scene, replicas):
        replica.start()
    for replica in replicas:
        await scene.until(replica.alive, f"{replica} to answer")
        assert not replica.ready(), f"{replica} is ready without NATS."
    first, second = _shuffled(scene, stack.servers)
    first.start()
    await asyncio.sleep(scene.rng.uniform(0.5, 1.5))
    second.start()
    return await scene.resumed()


async def _stop(scene, replica):
    start = monotonic()
    await asyncio.to_thread(replica.stop)
    assert replica.exit_code == 0, f"{replica} did not stop cleanly."
    return await scene.resumed(start)


async def kill_and_restart(scene, processes, resumed=None, down_s=None):
    for process in _shuffled(scene, processes):
        process.kill()
    await asyncio.sleep(down_s or scene.rng.choice([0, 0.3, 1, 3]))
    for process in _shuffled(scene, processes):
        process.start()
    return await (resumed(scene) if resumed else scene.resumed())


async def _bots_resumed(scene):
    start = monotonic()
    await asyncio.gather(*(room.wait_for_bots() for room in scene.watched))
    return monotonic() - start


def _a_gateway_in_use(scene):
    url = scene.rng.choice(scene.watched).steady.link.url
    return next(each for each in scene.stack.replicas("gateway") if socket_url(each.url) == url)


def _an_owner(scene):
    """The rooms replica that holds one of the watched rooms."""
    shard = shard_of(scene.rng.choice(scene.watched).steady.code)

    def claimed_at(replica):
        lines = [json.loads(line) for line in replica.log().splitlines() if "claimed" in line]
        return max((line["time"] for line in lines if line.get("shard") == shard), default="")

    return max(scene.stack.replicas("rooms"), key=claimed_at)


def _shuffled(scene, items):
    return scene.rng.sample(items, len(items))


SERVICE_FAULTS = (
    kill_a_gateway,
    stop_a_gateway,
    kill_every_gateway,
    kill_the_owning_rooms_replica,
    stop_the_owning_rooms_replica,
    stall_a_rooms_replica_past_its_lease,
    kill_bots,
    kill_boardgen,
    add_and_remove_replicas,
    restart_every_replica_in_turn,
)

SINGLE_SERVER_FAULTS = (
    delay_a_commit_past_its_lease,
    kill_nats,
    kill_redis,
    kill_redis_with_writes_in_flight,
    kill_everything,
    make_redis_refuse_writes,
    start_the_services_before_nats_and_redis,
)
"""These need the stack's own NATS and Redis."""
