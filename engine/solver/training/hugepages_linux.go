package training

import "syscall"

// preferHugePages spares most of the address translations that reading weights at random costs.
// It is only advice, so a refusal changes nothing but speed.
func preferHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
