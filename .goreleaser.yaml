# goreleaser release --snapshot --clean builds everything into dist/ and publishes nothing.
version: 2
project_name: twenty48

# In a clone without a remote GoReleaser reads neither tag nor commit, so a snapshot takes its
# number from VERSION, or else from the time.
snapshot:
  version_template: '{{ envOrDefault "VERSION" (print "0.0.0-" (.Now.Format "20060102.1504") "snapshot") }}'

builds:
  - main: ./cmd/twenty48
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w"]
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
    description: |-
      game of 2048 as a Discord bot
      Players slide tiles with buttons or reactions, alone or against each other.
      Games and leaderboards are kept in Redis or Valkey.
    maintainer: The twenty48 authors
    section: net
    dependencies: [ca-certificates]
    # Only recommended, as the Redis may be on another machine. The 5 is Debian's epoch.
    recommends: ["redis-server (>= 5:6.2) | valkey-server"]
    contents:
      - src: packaging/twenty48.service
        dst: /usr/lib/systemd/system/twenty48.service
        file_info: {mode: 0644}
      - src: .env.example
        dst: /usr/share/twenty48/env.example
        file_info: {mode: 0644}
      - dst: /etc/twenty48
        type: dir
        file_info: {mode: 0755}
      - src: docs/*.md
        dst: /usr/share/doc/twenty48/
        file_info: {mode: 0644}
    scripts:
      postinstall: packaging/postinst
      preremove: packaging/prerm
      postremove: packaging/postrm

checksum:
  name_template: checksums.txt
