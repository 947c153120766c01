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
    test:
      - CMD
      - python
      - -Sc
      - from urllib.request import *; build_opener(ProxyHandler({})).open("http://127.0.0.1:9100/readyz")
  depends_on:
    nats: { condition: service_healthy }

services:
  gateway:
    <<: *service
    command: [minedash, gateway]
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
    depends_on:
      nats: { condition: service_healthy }
      redis: { condition: service_healthy }

  boardgen:
    <<: *service
    command: [minedash, boardgen]
    environment:
      <<: *environment
      MINEDASH_BOARD_STOCK:

  bots:
    <<: *service
    command: [minedash, bots]
    environment:
      <<: *environment
      MINEDASH_MAX_BOTS:
      MINEDASH_MAX_BOTS_PER_ADDRESS:

  nats:
    <<: *hardened
    image: nats:2.10.29-alpine
    user: nobody
    command: [nats-server, --addr, 0.0.0.0, --port, "4222", --http_port, "8222"]
    healthcheck:
      <<: *health-timing
      test: [CMD, wget, -Y, "off", -qO, /dev/null, "http://127.0.0.1:8222/healthz"]

  redis:
    <<: *hardened
    image: redis:7.2.11-alpine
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
    image: caddy:2.10.2-alpine
    cap_add: [NET_BIND_SERVICE]
    environment:
      MINEDASH_SITE: ${MINEDASH_DOMAIN:-:80}
    ports:
      - ${MINEDASH_HTTP_PORT:-80}:80
      - ${MINEDASH_HTTPS_PORT:-443}:443
    networks: [internal, public]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    tmpfs: [/config]
    healthcheck:
      <<: *health-timing
      test: [CMD, wget, -Y, "off", -qO, /dev/null, "http://127.0.0.1:2020/"]
    depends_on:
      gateway: { condition: service_healthy }

networks:
  internal: { internal: true }
  public: {}

volumes:
  redis:
  caddy:
