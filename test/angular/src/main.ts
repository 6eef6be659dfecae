import { Component } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";
import { Assistant } from "./assistant";

@Component({
  selector: "app-root",
  imports: [Assistant],
  template: `
    <app-assistant [proposal]="proposal" (navigate)="route = $event" />
    <p>Route: {{ route }}</p>
  `,
})
class Portal {
  route: string | undefined = "/";
  proposal = `{"proposalType":"approval.required","approvalId":"ap-9","tool":"changeFee",
    "arguments":{"feeId":9007199254740993,"fee":5},"form":{"properties":{"fee":{"type":"number"}}}}`;
}

void bootstrapApplication(Portal);
