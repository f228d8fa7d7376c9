# docker compose up -d, then open http://localhost:8000. docs/hosting.md explains the variables.
name: par45

services:
  app:
    build: .
    command: [golfsite, serve, --host, 0.0.0.0, --port, "8000", --workers, "${WORKERS:-1}"]
    environment:
      DATABASE_URL: postgres://golf:${POSTGRES_PASSWORD:-golf}@postgres:5432/golf
      REDIS_URL: redis://redis:6379/0
      GOLF_URL: ${GOLF_URL:-http://localhost:8000}
      GOLF_TIME_ZONE: ${GOLF_TIME_ZONE:-}
      GOLF_TRUSTED_PROXIES: ${GOLF_TRUSTED_PROXIES:-}
      GOLF_SECRET_KEY: ${GOLF_SECRET_KEY:-}
      GOLF_BACKUP_DIR: ${GOLF_BACKUP_DIR:-}
      GOLF_SIGNUP: ${GOLF_SIGNUP:-}
      GOLF_CONTACT: ${GOLF_CONTACT:-}
      GOLF_EMAIL_URL: ${GOLF_EMAIL_URL:-}
      GOLF_EMAIL_FROM: ${GOLF_EMAIL_FROM:-}
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - app:/data
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    # The health check is the Dockerfile's.
    init: true
    stop_grace_period: 15s
    restart: unless-stopped

  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: golf
      POSTGRES_DB: golf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-golf}
    command: [postgres, -c, max_connections=200]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image first runs a short-lived server on the Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, golf]
      interval: 5s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7-bookworm
    # It only passes word between processes, so there is nothing to keep.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  app:
  postgres:
