// An operator's program on the package's `serve`. Its wallet passes each call on to the test's mock.
const { serve, WalletRefusal } = await import(process.argv[2]);
const { walletUrl, launches = [], ...options } = JSON.parse(process.argv[3]);

const forward = (method) => async (argument) => {
  const response = await fetch(`${walletUrl}/${method}`, { method: 'POST', body: JSON.stringify(argument) });
  const { status, balance } = await response.json();
  if (status === 'RS_ERROR_UNKNOWN') throw new Error('The wallet is down');
  if (status !== 'RS_OK') throw new WalletRefusal('refused', 'The wallet says no');
  return { balance, debit: { taken: true, balance } }[method];
};

const wallet = Object.fromEntries(
  ['balance', 'debit', 'credit', 'rollback'].map((method) => [method, forward(method)]),
);
const server = await serve({ ...options, wallet, walletName: 'casino', port: 0, metricsPort: 0 });
process.on('SIGTERM', () => void server.close().then(() => process.exit()));
console.log(`Listening on ${server.url}\nMetrics on ${server.metricsUrl}`);
for (const launch of launches) console.log(await server.launch(launch));
