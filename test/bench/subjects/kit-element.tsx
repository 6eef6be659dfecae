import "approval-card-kit/element/card";
