# A team's sandbox. docs/team-server.md says what goes in .env.

x-suitelab: &suitelab
  build: .
  # It reaps the processes of rehearsals, and passes on a SIGTERM that comes while Python is starting.
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SUITELAB_URL: ${SUITELAB_URL:?set it in .env, to the URL that people will open}
    SUITELAB_HOST: 0.0.0.0
    SUITELAB_DATABASE_URL: postgres://suitelab@postgres/suitelab
    # Apart from the URL, so that it needs no percent-encoding.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, to a long random one}
    SUITELAB_REDIS_URL: redis://redis:6379/0
    SUITELAB_KEEP_DAYS: ${SUITELAB_KEEP_DAYS:-}
  networks: [inside]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *suitelab
    command: [suitelab, serve, --web-only]
    # For a reverse proxy on this machine.
    ports: ["${SUITELAB_PUBLISH:-127.0.0.1:8000}:8000"]
    networks: [default, inside]
    volumes: ["data:/data"]
    # It answers for the workers and beat too.
    healthcheck:
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); exit(r.status != 200)"]
      interval: 10s
      timeout: 5s
      start_period: 2m

  worker:
    <<: *suitelab
    command: [suitelab, worker]
    deploy: {replicas: 2}

  beat:
    <<: *suitelab
    command: [suitelab, beat]

  postgres:
    image: postgres:15
    # Each running job, actor and request has a connection of its own.
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: suitelab
      POSTGRES_PASSWORD: *password
    networks: [inside]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the server that sets up a new database does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, suitelab]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    # A message only wakes a worker, so none is worth saving.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    networks: [inside]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  inside: {internal: true}

volumes:
  data:
  database:
