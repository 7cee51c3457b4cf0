//go:build !linux

package training

func preferHugePages([]byte) {}
