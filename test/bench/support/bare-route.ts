// The yardstick: Fastify with nothing added, and one small transaction a request, on as many connections as `serve` has.
import Fastify from 'fastify';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.argv[2], max: 10 });
await pool.query('create table bare as select generate_series(0, 999) as id, 0::bigint as count');
await pool.query('alter table bare add primary key (id)');

const app = Fastify().post('/', async ({ body }) => {
  const client = await pool.connect();
  try {
    await client.query('begin');
    const text = 'update bare set count = count + 1 where id = $1 returning count';
    const { rows } = await client.query({ name: 'count', text, values: [body.id] });
    await client.query('commit');
    return rows[0];
  } finally {
    client.release();
  }
});
console.log(`Listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
