# Needs BuildKit, the default since Docker 23: the classic builder leaves BUILDPLATFORM empty.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w" -o /twenty48 ./cmd/twenty48

# The binary is static and writes no file. It needs only the roots for TLS.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /twenty48 /twenty48
USER 65532:65532
ENTRYPOINT ["/twenty48"]
