import { useState } from "react";
import type { CapUnit } from "@/api/types";
import { Page, Section } from "@/features/shell/Page";
import { compact } from "@/lib/format";
import { Segmented } from "@/ui/Field";
import { Select } from "@/ui/Select";
import { Callout, Loaded } from "@/ui/States";
import { Allowances } from "./Allowances";
import { UNITS } from "./amounts";
import { Budgets } from "./Budgets";
import { DayChart, ShareChart } from "./Charts";
import { useSpend } from "./queries";

const SPANS = ["7", "30", "90"].map((days) => ({ value: days, label: `${days} days` }));

export function SpendPage() {
  const [unit, setUnit] = useState<CapUnit>("tokens");
  const [days, setDays] = useState("30");
  const spend = useSpend(days);
  const controls = (
    <>
      <Segmented label="Show" options={UNITS} value={unit} onValue={setUnit} />
      <Select label="Time" options={SPANS} value={days} onValue={setDays} />
    </>
  );
  return (
    <Page title="Spend" actions={controls} wide>
      <Loaded query={spend} label="spend">
        {(report) => (
          <>
            <Section title="By day">
              <DayChart days={report.days} unit={unit} />
              {unit === "usd" && report.unpricedTokens > 0 && (
                <Callout tone="quiet">
                  {compact(report.unpricedTokens)} tokens are not in these figures, because their CLI reported no cost.
                </Callout>
              )}
            </Section>
            <div className="grid grid-cols-1 gap-x-4 gap-y-7 lg:grid-cols-3">
              <Section title="By project">
                <ShareChart shares={report.projects} unit={unit} />
              </Section>
              <Section title="By agent">
                <ShareChart shares={report.agents} unit={unit} />
              </Section>
              <Section title="By monitor">
                <ShareChart shares={report.monitors} unit={unit} />
              </Section>
            </div>
          </>
        )}
      </Loaded>
      <Allowances />
      <Budgets />
    </Page>
  );
}
