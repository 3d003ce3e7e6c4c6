export function Failure({ error }: { error?: Error | null }) {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {error.message.charAt(0).toUpperCase() + error.message.slice(1)}
    </p>
  );
}
