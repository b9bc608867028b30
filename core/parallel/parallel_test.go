package parallel

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestForDoesEachIndexOnce(t *testing.T) {
	calls, byWorker := make([]int, 1000), make([]int, Workers())
	For(len(calls), func(worker, index int) {
		calls[index]++
		byWorker[worker]++
	})
	total := 0
	for _, count := range byWorker {
		total += count
	}
	assert.Equal(t, len(calls), total)
	assert.NotContains(t, calls, 0)
}

func TestAHelpersPanicBecomesTheCallers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	started := make(chan bool)
	assert.PanicsWithValue(t, "helper", func() {
		For(2, func(worker, _ int) {
			if worker == 0 {
				<-started
				return
			}
			close(started)
			panic("helper")
		})
	})
}
