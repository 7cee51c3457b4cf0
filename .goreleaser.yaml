# goreleaser release --snapshot --clean builds everything into dist/ and publishes nothing.
version: 2
project_name: twenty48

# In a clone without a remote GoReleaser reads neither tag nor commit, so a snapshot is named by
# VERSION, or else by the time.
snapshot:
  version_template: '{{ envOrDefault "VERSION" (print "0.0.0-" (.Now.Format "20060102.1504") "snapshot") }}'

builds:
  - main: ./cmd/twenty48
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    targets:
      - linux_amd64_v1
      - linux_arm64
      # ARMv6 runs on every Raspberry Pi.
      - linux_arm_6
      - darwin_amd64_v1
      - darwin_arm64
      - windows_amd64_v1

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [README.md, .env.example, docs]

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    description: The game 2048 as a Discord bot
    maintainer: The twenty48 authors
    section: games
    dependencies: [ca-certificates]
    recommends: ["redis-server | valkey-server"]
    contents:
      - src: packaging/twenty48.service
        dst: /usr/lib/systemd/system/twenty48.service
        file_info: {mode: 0644}
      - src: .env.example
        dst: /etc/twenty48/.env
        type: config|noreplace
        file_info: {mode: 0600}
      - src: docs/*.md
        dst: /usr/share/doc/twenty48/
        file_info: {mode: 0644}
    scripts:
      postinstall: packaging/postinst
      preremove: packaging/prerm

checksum:
  name_template: checksums.txt
