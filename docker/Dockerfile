# From the top of the checkout: docker build -f docker/Dockerfile -t plaza .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS tools
COPY scripts/packages.sh /src/scripts/
RUN bash -ec 'source /src/scripts/packages.sh; install_packages "${build_packages[@]}" "${deb_packages[@]}"'

FROM tools AS build
ARG PLAZA_WERROR
COPY . /src
RUN --mount=type=cache,id=plaza-ccache,target=/root/.cache/ccache \
    --mount=type=cache,id=plaza-npm,target=/root/.npm \
    /src/scripts/package

# `--build-context package=FOLDER` takes a package that is already built in place of this stage.
FROM scratch AS package
COPY --from=build /src/build/package/*.deb /

# The package knows which libraries the program needs, on whatever architecture.
FROM ${BASE}
COPY --from=package /*.deb /tmp/
RUN groupadd --gid 10001 plaza \
 && useradd --uid 10001 --gid plaza --home-dir /data --shell /usr/sbin/nologin plaza \
 && install -d -o plaza -g plaza -m 0700 /data \
 && install -d /maps \
 && apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends /tmp/*.deb \
 && rm -rf /tmp/*.deb /var/lib/plaza /var/lib/apt/lists/* /var/cache/apt/*
COPY docker/entrypoint /usr/local/bin/

LABEL org.opencontainers.image.title="Plaza" \
      org.opencontainers.image.description="A multiplayer pathfinding server" \
      org.opencontainers.image.licenses="MIT"
# Nothing is written outside /data, so the root can be read-only.
ENV PLAZA_LISTEN_HOST=0.0.0.0 PLAZA_PATHS_DATA=/data TMPDIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
  CMD ["plaza", "health", "--config", "/etc/plaza/plaza.toml"]
ENTRYPOINT ["/usr/local/bin/entrypoint"]
CMD ["serve", "--config", "/etc/plaza/plaza.toml"]
