import { ChangesView } from "@/features/git/ChangesView";
import { Page } from "@/features/shell/Page";
import { Loaded } from "@/ui/States";
import { useTurnChanges } from "./queries";
import { TurnSummary } from "./TurnSummary";

export function TurnChangesView({ chatId, itemId }: { chatId: string; itemId: string }) {
  const query = useTurnChanges(chatId, itemId);
  const changes = query.data;
  if (!changes) {
    return (
      <Page title="Changes">
        <Loaded query={query} label="the turn's changes">
          {() => null}
        </Loaded>
      </Page>
    );
  }
  const heading = (
    <div className="shrink-0 border-b py-1.5 pr-2 pl-3">
      <TurnSummary chatId={chatId} itemId={itemId} changes={changes} called="this turn's changes" />
    </div>
  );
  return <ChangesView chatId={chatId} from={changes.before} to={changes.after} heading={heading} />;
}
