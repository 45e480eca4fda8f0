# From the repository's root:
#
#     docker build -f deploy/container/Dockerfile -t springberry .
#     docker run -p 7777:7777 -p 7777:7777/udp -v springberry:/data springberry \
#         --public-address HOST:7777
#
# Untried: no container engine has built or run this file.

FROM debian:12-slim AS build
COPY . /source
WORKDIR /source
RUN deploy/package.sh

FROM debian:12-slim
COPY --from=build /source/build-package/springberry_*.deb /tmp/
RUN apt-get update \
    && apt-get install --yes --no-install-recommends /tmp/springberry_*.deb sqlite3 \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 -m 700 /data
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV SPRINGBERRY_DB=/data/saves.db SPRINGBERRY_LISTEN=0.0.0.0:7777 SPRINGBERRY_WEB=0.0.0.0:7777
EXPOSE 7777/tcp 7777/udp
ENTRYPOINT ["springberry", "serve"]
