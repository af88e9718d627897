# The static server alone. packaging/image gathers these files and builds it.
FROM scratch
# An empty folder: with no shell, only a copy can give the volume its owner.
COPY --chown=65532:65532 data /data
COPY ca-certificates.crt /etc/ssl/certs/
COPY snake-server /usr/bin/
ENV SNAKE_DATA=/data
USER 65532:65532
VOLUME /data
EXPOSE 7654
HEALTHCHECK --interval=30s --timeout=10s --start-period=1m CMD ["/usr/bin/snake-server", "health"]
ENTRYPOINT ["/usr/bin/snake-server"]
