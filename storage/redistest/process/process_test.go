//go:build unix

package process

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
)

// The test runs itself as the parent. The child inherits the parent's output,
// so that pipe closes only when both have ended.
func TestChildEndsWithAKilledParent(t *testing.T) {
	if os.Getenv("BE_THE_PARENT") != "" {
		cmd := exec.Command("sh", "-c", "for i in $(seq 30); do sleep 1; done; echo survived")
		cmd.Stdout = os.Stdout
		child, err := Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Println("started")
		child.Wait()
		return
	}

	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "BE_THE_PARENT=1")
	pipe, err := parent.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	output := bufio.NewReader(pipe)
	if line, err := output.ReadString('\n'); line != "started\n" {
		t.Errorf("the parent said %q (%v)", line, err)
	}
	_ = parent.Process.Kill()
	if rest, _ := io.ReadAll(output); len(rest) > 0 {
		t.Errorf("the child said %q after its parent died", rest)
	}
	_ = parent.Wait()
}
