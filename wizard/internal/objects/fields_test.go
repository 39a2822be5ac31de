package objects

import (
	"reflect"
	"testing"
)

func TestCutAndMergeGoToEveryDepth(t *testing.T) {
	object, patch := Fields{"spec": Fields{"a": 1, "b": 2}, "status": 3}, Fields{"spec": Fields{"a": 4, "c": 5}}
	if got := Cut(object, patch); !reflect.DeepEqual(got, Fields{"spec": Fields{"a": 1, "c": nil}}) {
		t.Errorf("cut to %v", got)
	}
	if got := Merged(object, patch); !reflect.DeepEqual(got, Fields{"spec": Fields{"a": 4, "b": 2, "c": 5}, "status": 3}) {
		t.Errorf("merged to %v", got)
	}
}
