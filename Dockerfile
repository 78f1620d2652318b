# docs/docker.md explains the arguments.
ARG BASE=node:22.21.1-bookworm-slim
ARG PACKAGE=source

# Packs kit-rt from this checkout. It needs the npm registry.
FROM ${BASE} AS source
WORKDIR /source
COPY . .
RUN mkdir /packed && npm pack --pack-destination /packed

# Takes what `npm pack` made beforehand. It needs no registry.
FROM ${BASE} AS tarball
COPY kit-rt-*.tgz /packed/

FROM ${PACKAGE} AS package
RUN set -- /packed/*.tgz \
 && if [ $# -gt 1 ]; then echo "Keep only one of: $*" >&2; exit 1; fi \
 && mkdir /opt/kit-rt \
 && tar -xzf "$1" -C /opt/kit-rt --strip-components=1 --no-same-owner

FROM ${BASE} AS runner
# Before kit-rt itself, so that a new kit-rt does not fetch LLVM again.
ARG LLVM=19
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      "clang-${LLVM}" "lld-${LLVM}" "llvm-${LLVM}" tini cmake meson ninja-build pkg-config \
      make autoconf automake libtool git \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
# kit-rt prefers a clang that stands on the path outside /usr/bin.
ENV PATH=/usr/lib/llvm-${LLVM}/bin:${PATH}

COPY --from=package /opt/kit-rt /opt/kit-rt
COPY scripts/image/entry.sh /usr/local/lib/kit-rt-entry.sh

# `setup` chooses the linkers, libraries and qemu, so programs get the same hashes as on a host.
ARG TUPLES=aa64,x64,rv64
ARG PACKAGES=
ARG PACKAGES_RELEASE=
# Any user finds the sysroots here, whether or not that user has a home.
ENV XDG_DATA_HOME=/data
RUN ln -s /opt/kit-rt/dist/bin/kit-rt.js /usr/local/bin/kit-rt \
 && mkdir -m 777 /data /data/kit-rt \
 && kit-rt setup --yes --tuple "${TUPLES}" \
 && kit-rt setup --yes --tuple "${TUPLES}" --packages "${PACKAGES}" \
      ${PACKAGES_RELEASE:+--packages-release "${PACKAGES_RELEASE}"} \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && mkdir -m 777 /cache /cache/kit-rt /project

ENV XDG_CACHE_HOME=/cache
USER 1000:1000
WORKDIR /project
# tini passes signals on, and reaps the processes that a case leaves behind.
ENTRYPOINT ["tini", "-s", "--", "sh", "/usr/local/lib/kit-rt-entry.sh"]
CMD ["--help"]
