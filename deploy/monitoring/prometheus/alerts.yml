# A critical alert means that people cannot play, or that data was lost.
groups:
  - name: minedash-availability
    rules:
      - alert: ServiceAbsent
        # A service with no container left drops out of DNS, and then has no `up` to be 0.
        expr: >-
          sum by (job) (up{job=~"gateway|rooms|boardgen|bots"}) == 0
          or absent(up{job="gateway"}) or absent(up{job="rooms"})
          or absent(up{job="boardgen"}) or absent(up{job="bots"})
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.job }} answers.
          action: Read `docker compose logs {{ $labels.job }}`, then run `docker compose up -d`.

      - alert: ReplicaDown
        expr: up{job=~"gateway|rooms|boardgen|bots"} == 0 and on (job) up == 1
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.job }} replica at {{ $labels.instance }} does not answer.
          action: Find it with `docker compose ps`, read its log, and restart it.

      - alert: NatsUnreachable
        expr: min(minedash_ready{need="nats"}) == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: A service cannot reach NATS.
          action: Read `docker compose logs nats`, and start it. The services reconnect.

      - alert: RedisUnreachable
        expr: min(minedash_ready{need="redis"}) == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: Redis does not take writes, so races stand still.
          action: Read `docker compose logs redis`, check that its disk has room, and start it.

      - alert: ShardsUnowned
        # Without Redis or NATS no lease is held, and their own alerts say more.
        expr: sum(minedash_shards) < 16 unless min(minedash_ready{need=~"nats|redis"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Only {{ $value }} of 16 shards have an owner, so some rooms stand still.
          action: Read `docker compose logs rooms`, and restart the rooms service.

      - alert: LeftDraining
        expr: max(minedash_draining) == 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: The server has been draining for an hour, and opens no rooms.
          action: If the work is done, undo `minedash admin drain`.

  - name: minedash-data
    rules:
      - alert: RedisLostCommits
        expr: sum(increase(minedash_store_rewinds_total[1h])) > 0
        labels: { severity: critical }
        annotations:
          summary: Redis lost confirmed commits in the last hour.
          action: Find out whether it was flushed or failed over. Restore a backup if need be.

      - alert: RedisFillingUp
        expr: max(minedash_store_fullness) > 0.7
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Redis uses {{ $value | humanizePercentage }} of its maxmemory.
          action: Raise maxmemory. At 80% races cannot be shared, and at 90% no room opens.

      - alert: RoomFaults
        expr: sum(increase(minedash_room_faults_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: A room raised an error, or could not be read, in the last hour.
          action: Find it in `docker compose logs rooms`, and report it with that line.

  - name: minedash-load
    rules:
      - alert: EventLoopLagging
        expr: histogram_quantile(0.9, rate(minedash_event_loop_lag_seconds_bucket[2m])) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.job }} replica at {{ $labels.instance }} runs over 100 ms behind.
          action: Add a {{ $labels.job }} replica if a core is free, or else add cores.

      - alert: MovesSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(minedash_answer_seconds_bucket[2m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The slowest moves take over 250 ms to answer.
          action: If commits are as slow, give Redis a faster disk. If not, add a rooms replica.

      - alert: PlayersTurnedAway
        expr: sum(rate(minedash_refusals_total{code="busy"}[2m])) > 0 unless max(minedash_draining) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Requests keep being refused as busy.
          action: Add a replica of the service that lags, or raise the limit that was reached.

      - alert: BoardsOutOfStock
        expr: min(minedash_ready{need="stock"}) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A boardgen replica has run out of boards of some size.
          action: Add a boardgen replica, or raise MINEDASH_BOARD_STOCK.
