# PostgreSQL, Redis, the web server and two workers. docs/deployment.md explains the settings.

x-pawannot: &pawannot
  build: .
  restart: unless-stopped
  environment:
    PAWANNOT_DATABASE_URL: postgres://pawannot:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/pawannot
    PAWANNOT_BROKER_URL: redis://redis:6379/0
    PAWANNOT_URL: ${PAWANNOT_URL:-http://127.0.0.1:8000}
    PAWBENCH_VLM_API_KEY:
  volumes:
    - home:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *pawannot
    command: serve --host 0.0.0.0 --processes 2
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
  worker:
    <<: *pawannot
    command: worker
    deploy:
      replicas: 2
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pawannot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pawannot]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  home:
  postgres:
