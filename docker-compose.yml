# `docker compose up` serves Mine Dash at http://localhost. docs/operating/compose.md has the rest.

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [internal]
  ulimits:
    nofile: { soft: 65536, hard: 65536 }
  logging:
    driver: local

x-health-timing: &health-timing
  interval: 5s
  timeout: 3s
  retries: 6
  start_period: 30s

# A setting with no value here takes one from the shell or from .env, if either has it.
x-environment: &environment
  MINEDASH_NATS_URL: nats://nats:4222
  MINEDASH_LOG_LEVEL:
  MINEDASH_OPS_HOST: 0.0.0.0
  MINEDASH_OPS_PORT: "9100"

x-service: &service
  <<: *hardened
  build: .
  init: true
  healthcheck:
    <<: *health-timing
    # Starting Python for each check would cost more than an idle service does.
    test:
      - CMD
      - bash
      - -c
      - >-
        exec 3<>/dev/tcp/127.0.0.1/9100
        && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3
        && grep '^HTTP/1.1 200' <&3
  depends_on:
    nats: { condition: service_healthy }

services:
  gateway:
    <<: *service
    command: [minedash, gateway]
    deploy:
      replicas: ${MINEDASH_SCALE_GATEWAY:-1}
    environment:
      <<: *environment
      MINEDASH_HOST: 0.0.0.0
      MINEDASH_PORT: "8080"
      # Only Caddy can reach a gateway, from whichever private range Docker gave the network.
      MINEDASH_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      MINEDASH_OVERLOAD_LAG_MS:
      MINEDASH_PUBLIC_URL:
      MINEDASH_ALLOWED_ORIGINS:
      MINEDASH_EXEMPT_ADDRESSES:
      MINEDASH_MAX_MESSAGE_BYTES:
      MINEDASH_ACTIONS_PER_SECOND:
      MINEDASH_ACTIONS_BURST:
      MINEDASH_ENTRY_TIMEOUT_S:
      MINEDASH_SILENCE_TIMEOUT_S:
      MINEDASH_SEND_TIMEOUT_S:
      MINEDASH_MAX_OUTBOX_BYTES:
      MINEDASH_MAX_CONNECTIONS:
      MINEDASH_MAX_CONNECTIONS_PER_ADDRESS:
      MINEDASH_REQUESTS_PER_ADDRESS_PER_SECOND:
      MINEDASH_ROOMS_PER_ADDRESS_PER_MINUTE:
      MINEDASH_ROOMS_PER_ADDRESS_BURST:
      MINEDASH_FAILED_JOINS_PER_ADDRESS_PER_MINUTE:
      MINEDASH_FAILED_JOINS_PER_ADDRESS_BURST:
      MINEDASH_SHARES_PER_ADDRESS_PER_MINUTE:
      MINEDASH_SHARES_PER_ADDRESS_BURST:
      MINEDASH_LOOKUPS_PER_ADDRESS_PER_MINUTE:
      MINEDASH_LOOKUPS_PER_ADDRESS_BURST:

  rooms:
    <<: *service
    command: [minedash, rooms]
    deploy:
      replicas: ${MINEDASH_SCALE_ROOMS:-1}
    environment:
      <<: *environment
      MINEDASH_REDIS_URL: redis://redis:6379
      MINEDASH_REDIS_REPLICAS: "0"
      MINEDASH_OVERLOAD_LAG_MS:
      MINEDASH_SECRET:
      MINEDASH_MAX_ROOMS:
      MINEDASH_MAX_SHARES:
      MINEDASH_MAX_SHARE_BYTES:
      MINEDASH_DAILY_TIMEZONE:
      MINEDASH_TABLES:
      MINEDASH_MAX_DAILY_ATTEMPTS:
    # `minedash restore -` keeps its input here, to check all of it first.
    tmpfs: ["/tmp:mode=1777"]
    depends_on:
      nats: { condition: service_healthy }
      redis: { condition: service_healthy }

  boardgen:
    <<: *service
    command: [minedash, boardgen]
    deploy:
      replicas: ${MINEDASH_SCALE_BOARDGEN:-1}
    environment:
      <<: *environment
      MINEDASH_BOARD_STOCK:

  bots:
    <<: *service
    command: [minedash, bots]
    deploy:
      replicas: ${MINEDASH_SCALE_BOTS:-1}
    environment:
      <<: *environment
      MINEDASH_MAX_BOTS:
      MINEDASH_MAX_BOTS_PER_ADDRESS:

  nats:
    <<: *hardened
    image: nats:2.15.3-alpine
    user: nobody
    command: [nats-server, --addr, 0.0.0.0, --port, "4222", --http_port, "8222"]
    healthcheck:
      <<: *health-timing
      test: [CMD, wget, -Y, "off", -qO, /dev/null, "http://127.0.0.1:8222/healthz"]

  redis:
    <<: *hardened
    # 7.2 could not read what a later series writes, which would bar the way back.
    image: redis:7.2.17-alpine
    user: redis
    command:
      - redis-server
      - --bind
      - 0.0.0.0
      - --port
      - "6379"
      - --protected-mode
      - "no"
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
    volumes: ["redis:/data"]
    healthcheck:
      <<: *health-timing
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  caddy:
    <<: *hardened
    build: { context: ., target: caddy }
    cap_add: [NET_BIND_SERVICE]
    environment:
      MINEDASH_SITE: ${MINEDASH_DOMAIN:-:80}
      MINEDASH_HTTP_PORT: ${MINEDASH_HTTP_PORT:-80}
      MINEDASH_HTTPS_PORT: ${MINEDASH_HTTPS_PORT:-443}
    ports:
      - ${MINEDASH_HTTP_PORT:-80}:80
      - ${MINEDASH_HTTPS_PORT:-443}:443
    networks: [internal, visitors]
    volumes: ["caddy:/data"]
    tmpfs: [/config]
    healthcheck:
      <<: *health-timing
      test: [CMD, wget, -Y, "off", -qO, /dev/null, "http://127.0.0.1:2020/"]
    depends_on:
      gateway: { condition: service_healthy }

  prometheus:
    <<: *hardened
    profiles: [monitoring]
    build: deploy/monitoring/prometheus
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
      - --storage.tsdb.retention.size=1GB
    ports: ["127.0.0.1:${MINEDASH_PROMETHEUS_PORT:-9090}:9090"]
    networks: [internal, monitoring]
    volumes: ["prometheus:/prometheus"]
    healthcheck:
      <<: *health-timing
      test: [CMD, wget, -Y, "off", -qO, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *hardened
    profiles: [monitoring]
    build: deploy/monitoring/grafana
    ports: ["127.0.0.1:${MINEDASH_GRAFANA_PORT:-3000}:3000"]
    networks: [monitoring]
    volumes: ["grafana:/var/lib/grafana"]
    tmpfs: ["/tmp:mode=1777"]
    healthcheck:
      <<: *health-timing
      test: [CMD, wget, -Y, "off", -qO, /dev/null, "http://127.0.0.1:3000/api/health"]

networks:
  internal: { internal: true }
  visitors:
    # Otherwise Docker relays IPv6 visitors over IPv4, all from one address of its own.
    enable_ipv6: true
    ipam:
      # Engines before 27 cannot choose a subnet themselves.
      config:
        - subnet: ${MINEDASH_IPV6_SUBNET:-fd6b:91c4:5e07::/64}
  # An internal network cannot publish a port, even on loopback.
  monitoring: {}

volumes:
  redis:
  caddy:
  prometheus:
  grafana:
