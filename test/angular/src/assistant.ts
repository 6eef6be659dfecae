import { HttpClient } from "@angular/common/http";
import { Component, CUSTOM_ELEMENTS_SCHEMA, inject, input, output } from "@angular/core";
import "approval-card-kit/element";
import { overHttp, type DecisionEvent } from "approval-card-kit/element";
import { firstValueFrom } from "rxjs";

@Component({
  selector: "app-assistant",
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <approval-chat
      url="/agent"
      navigable
      [handlers]="handlers"
      [starters]="starters"
      (chat-navigate)="navigate.emit($event.detail.route)"
    ></approval-chat>
    <approval-card [proposal]="proposal()" (approval-decision)="decide($event)"></approval-card>
  `,
})
export class Assistant {
  private readonly http = inject(HttpClient);
  readonly proposal = input<string>();
  readonly navigate = output<string | undefined>();
  readonly handlers = overHttp("/approvals");
  readonly starters = ["Raise my card limit"];

  decide(event: DecisionEvent) {
    const headers = { "Content-Type": "application/json" };
    const reply = this.http.post("/approvals", event.json, { headers, responseType: "text" });
    event.respondWith(firstValueFrom(reply));
  }
}
