# The Caddyfile is copied, not mounted: `up --build` then notices an edit, and Caddy owns the file
# whatever the clone's umask was.
FROM caddy:2.11.9-alpine AS caddy
COPY Caddyfile /etc/caddy/Caddyfile

# One image for all four services. The command chooses which.
FROM python:3.13.18-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python -m venv --without-pip /opt/minedash
COPY requirements.txt ./
RUN pip --python /opt/minedash/bin/python install --require-hashes --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY shared shared
COPY services services
COPY tools tools
RUN pip --python /opt/minedash/bin/python install --no-deps .

FROM python:3.13.18-slim-bookworm
# The base image has no bytecode, and a read-only container would compile it at every command.
RUN python -m compileall -q -x site-packages /usr/local/lib
COPY --from=build /opt/minedash /opt/minedash
ENV PATH=/opt/minedash/bin:$PATH
USER 10001:10001
CMD ["minedash", "--help"]
