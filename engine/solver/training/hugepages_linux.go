package training

import "syscall"

// preferHugePages avoids most of the TLB misses that random reads of the weights cause.
// It is only advice, so a refusal changes nothing but speed.
func preferHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
