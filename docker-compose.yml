# A team's site. See docs/administration.md.
x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    # The database has no published port, so only these services can reach it.
    DATABASE_URL: postgres://valency:${POSTGRES_PASSWORD:-valency}@postgres/valency
    REDIS_URL: redis://redis/0
    VALENCY_URL: ${VALENCY_URL:-}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes:
    - home:/data

services:
  web:
    <<: *site
    command: [start, --host, 0.0.0.0, --no-worker]
    ports:
      - 127.0.0.1:${VALENCY_PORT:-8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *site
    command: [worker]
    deploy:
      replicas: 2
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, valency, worker, --check]
      interval: 30s
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: valency
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-valency}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, valency]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  home:
  postgres:
  redis:
