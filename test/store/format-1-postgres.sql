--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: batches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batches (
    experiment_key integer NOT NULL,
    first_trial integer NOT NULL,
    end_trial integer NOT NULL,
    turn text,
    crashes integer NOT NULL
);


--
-- Name: experiments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiments (
    key integer NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    created_at bigint NOT NULL,
    status text NOT NULL,
    error text,
    engine_version integer NOT NULL,
    total integer NOT NULL,
    completed integer NOT NULL,
    service_ms double precision NOT NULL,
    idempotency_key text,
    request_hash text,
    started_at bigint,
    finished_at bigint,
    deleted integer NOT NULL,
    outline text NOT NULL,
    summary text NOT NULL
);


--
-- Name: experiments_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.experiments_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: experiments_key_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.experiments_key_seq OWNED BY public.experiments.key;


--
-- Name: games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.games (
    id text NOT NULL,
    owner text NOT NULL,
    revision integer NOT NULL,
    expires_at bigint NOT NULL,
    state text NOT NULL
);


--
-- Name: kysely_migration; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);


--
-- Name: kysely_migration_lock; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);


--
-- Name: plans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.plans (
    experiment_key integer NOT NULL,
    warnings text NOT NULL,
    request text NOT NULL,
    puzzles text NOT NULL
);


--
-- Name: probes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.probes (
    filler text NOT NULL
);


--
-- Name: puzzle_chunks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.puzzle_chunks (
    set_key integer NOT NULL,
    chunk integer NOT NULL,
    ratings text NOT NULL,
    ids text NOT NULL,
    grids text NOT NULL
);


--
-- Name: puzzle_sets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.puzzle_sets (
    key integer NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    created_at bigint NOT NULL,
    name text,
    count integer NOT NULL,
    min_rating double precision,
    max_rating double precision,
    state text NOT NULL
);


--
-- Name: puzzle_sets_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.puzzle_sets_key_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: puzzle_sets_key_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.puzzle_sets_key_seq OWNED BY public.puzzle_sets.key;


--
-- Name: trials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.trials (
    experiment_key integer NOT NULL,
    trial integer NOT NULL,
    solved integer NOT NULL,
    evaluations integer NOT NULL,
    runtime_ms double precision NOT NULL,
    penalty integer NOT NULL,
    grid text NOT NULL,
    trace text NOT NULL,
    front text
);


--
-- Name: experiments key; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments ALTER COLUMN key SET DEFAULT nextval('public.experiments_key_seq'::regclass);


--
-- Name: puzzle_sets key; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzle_sets ALTER COLUMN key SET DEFAULT nextval('public.puzzle_sets_key_seq'::regclass);


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.batches VALUES (3, 1, 2, '6fda1b72-dcb9-46bd-8c50-9f4dc66e088b', 0);


--
-- Data for Name: experiments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiments VALUES (1, 'c5fc7966-4c7b-4bb0-a602-ca734b2325f7', '06b70fc3c5c43d1e16efb272f3a47359', 1798224537140, 'completed', NULL, 1, 4, 4, 20.445, 'first', '49c88f2974e2bc20edbc9049cfc29cad8a3676af0331db0a2bc0c9f5f6f27eee', 1798224537169, 1798224537418, 0, '{"name":"Première étude","puzzles":2,"algorithms":["annealing","ga 2d"],"runs":1,"budget":3000,"seed":1}', '[{"runs":2,"solved":0,"evaluations":6000,"runtimeMs":5.474,"best":{"trial":2,"solved":0,"evaluations":3000,"runtimeMs":0.368,"penalty":202021,"grid":"741289836928364751563157294876512349219743685354698172135976428497821563682435917"}},{"runs":2,"solved":0,"evaluations":6000,"runtimeMs":14.971,"best":{"trial":3,"solved":0,"evaluations":3000,"runtimeMs":2.84,"penalty":1008102,"grid":"741286931825394756963157824816712349729543685354968172638475219497821563152639478"}}]');
INSERT INTO public.experiments VALUES (2, '2e45b04b-9516-48de-812a-5aadb6e80a31', '06b70fc3c5c43d1e16efb272f3a47359', 1798224537470, 'cancelled', NULL, 1, 2, 1, 5.579, NULL, NULL, 1798224537495, 1798224537553, 0, '{"name":null,"puzzles":1,"algorithms":["ant-colony","random"],"runs":1,"budget":1000000000,"seed":2}', '[{"runs":1,"solved":1,"evaluations":19,"runtimeMs":5.579,"best":{"trial":0,"solved":1,"evaluations":19,"runtimeMs":5.579,"penalty":0,"grid":"162857493534129678789643521475312986913586742628794135356478219241935867897261354"}},{"runs":0,"solved":0,"evaluations":0,"runtimeMs":0,"best":null}]');
INSERT INTO public.experiments VALUES (3, '06a9c9ae-3a70-49ea-8653-bf9ff2f2c69c', '06b70fc3c5c43d1e16efb272f3a47359', 1798224537654, 'running', NULL, 1, 2, 1, 2.173, NULL, NULL, 1798224537735, NULL, 0, '{"name":null,"puzzles":1,"algorithms":["ant-colony","random"],"runs":1,"budget":4000000,"seed":4}', '[{"runs":1,"solved":1,"evaluations":11,"runtimeMs":2.173,"best":{"trial":0,"solved":1,"evaluations":11,"runtimeMs":2.173,"penalty":0,"grid":"162857493534129678789643521475312986913586742628794135356478219241935867897261354"}},{"runs":0,"solved":0,"evaluations":0,"runtimeMs":0,"best":null}]');


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.games VALUES ('cfc549ac-01c2-41aa-b249-37d6d081efcd', '06b70fc3c5c43d1e16efb272f3a47359', 0, 1798311037562, '{"n":2,"k":2,"theme":"text","durationSeconds":100,"pictures":false,"seed":3,"seedChosen":true,"startedAt":1798224537562,"turn":1,"score":0,"right":0,"last":null}');


--
-- Data for Name: kysely_migration; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.kysely_migration VALUES ('001-first-format', '2026-12-25T18:48:56.558Z');


--
-- Data for Name: kysely_migration_lock; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);


--
-- Data for Name: plans; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.plans VALUES (1, '[]', '{"name":"Première étude","puzzles":["sato-106"],"puzzleSet":{"id":"ce55aec4-3d9c-4a28-ba74-5a994e50b11f","minRating":3},"algorithms":[{"name":"annealing","label":"annealing","encoding":"block","objective":"penalty","params":{"startTemperature":0.41,"endTemperature":0.36,"coolingRate":0.98,"chainLength":1000,"restartAfter":50000}},{"name":"ga-ox","label":"ga 2d","encoding":"block","objective":"row-column","params":{"tournamentSize":3,"crossoverRate":1,"mutationRate":1,"restartAfter":16000,"archiveSize":4}}],"encoding":"block","objective":"penalty","preprocess":"none","populationSize":100,"budget":3000,"runs":1,"seed":1}', '[{"id":"sato-106","puzzle":"000407000001000700400000003020309040040010090006000800500000008084060530300000002","rating":null},{"id":"3","puzzle":"001080000000304750060050000806002349009000000304008172030070000000801560002030000","rating":3.5}]');
INSERT INTO public.plans VALUES (2, '["Compare by time, not by evaluations, since each of its evaluations deduces many digits: ant-colony."]', '{"puzzles":["ai-escargot"],"algorithms":[{"name":"ant-colony","label":"ant-colony","encoding":"block","objective":"penalty","params":{"ants":10,"q0":0.9,"rho":0.9,"evaporation":0.001,"restartAfter":100}},{"name":"random","label":"random","encoding":"block","objective":"penalty","params":{"restartAfter":0,"archiveSize":50}}],"encoding":"block","objective":"penalty","preprocess":"none","populationSize":100,"budget":1000000000,"runs":1,"seed":2}', '[{"id":"ai-escargot","puzzle":"100007090030020008009600500005300900010080002600004000300000010040000007007000300","rating":null}]');
INSERT INTO public.plans VALUES (3, '["Compare by time, not by evaluations, since each of its evaluations deduces many digits: ant-colony."]', '{"puzzles":["ai-escargot"],"algorithms":[{"name":"ant-colony","label":"ant-colony","encoding":"block","objective":"penalty","params":{"ants":10,"q0":0.9,"rho":0.9,"evaporation":0.001,"restartAfter":100}},{"name":"random","label":"random","encoding":"block","objective":"penalty","params":{"restartAfter":0,"archiveSize":50}}],"encoding":"block","objective":"penalty","preprocess":"none","populationSize":100,"budget":4000000,"runs":1,"seed":4}', '[{"id":"ai-escargot","puzzle":"100007090030020008009600500005300900010080002600004000300000010040000007007000300","rating":null}]');


--
-- Data for Name: probes; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: puzzle_chunks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.puzzle_chunks VALUES (1, 0, '[1.5,2.5,3.5]', '["1","2","3"]', '009000100217000368000207000064103580070000030150428079000589000485000293006302800290701000530060100006300040000590004015004689000180003002600090360040700940805000001080000000304750060050000806002349009000000304008172030070000000801560002030000');


--
-- Data for Name: puzzle_sets; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.puzzle_sets VALUES (1, 'ce55aec4-3d9c-4a28-ba74-5a994e50b11f', '06b70fc3c5c43d1e16efb272f3a47359', 1798224537049, 'Trois grilles', 3, 1.5, 3.5, 'ready');


--
-- Data for Name: trials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.trials VALUES (1, 0, 0, 3000, 5.106, 404041, '253497186691853724478126953125389647847615392936274815512731468784962539369548172', '[[1,4318534],[3,4118493],[4,3918473],[5,3718433],[9,3517413],[21,3318393],[31,3218383],[36,3118353],[43,3018323],[68,2918294],[69,2818284],[73,2617284],[85,2517274],[87,2517273],[101,2517253],[102,2416243],[107,2215223],[110,2113213],[122,2013202],[128,1813182],[141,1612162],[198,1512153],[214,1312132],[222,1111111],[226,1010101],[319,808081],[1031,806082],[1039,805082],[1289,604062],[1953,505051],[2655,404041]]', NULL);
INSERT INTO public.trials VALUES (1, 1, 0, 3000, 12.131, 1109112, '283467915651395724479128683127389645845216397936574812512743968784962531396851472', '[[1,4618564],[2,4518515],[5,4517534],[6,4418544],[7,4418504],[11,4018463],[23,3817444],[47,3018323],[351,2718292],[467,2616263],[601,2517253],[828,2216242],[913,2216223],[925,2215222],[1023,2014203],[1223,1914192],[1372,1814182],[1424,1714172],[1783,1712172],[1914,1612162],[1937,1513152],[2216,1411142],[2649,1410142],[2693,1312132],[2762,1311132],[2829,1210122],[2940,1109112]]', '{"archive":[{"grid":"283467915651395724479128683127389645845216397936574812512743968784962531396851472","objectives":[2,9]},{"grid":"263427185851893746479615923127389645845216397936574812512743968784962531396158472","objectives":[3,8]},{"grid":"263427189851693746479851253128389645745216397936574812512748968784962531396315472","objectives":[7,6]}],"nonDominatedShare":0.03}');
INSERT INTO public.trials VALUES (1, 2, 0, 3000, 0.368, 202021, '741289836928364751563157294876512349219743685354698172135976428497821563682435917', '[[1,3818443],[3,3717413],[7,3617403],[13,3517393],[25,3317373],[30,3117373],[31,3017363],[32,2917353],[34,2817323],[37,2717313],[43,2717293],[47,2617283],[48,2517273],[74,2416263],[77,2316253],[80,2116212],[92,2016202],[98,1915192],[116,1715172],[121,1614162],[134,1613162],[137,1312132],[138,1110112],[191,909091],[376,907092],[390,806082],[467,707071],[505,505051],[862,404041],[1495,403042],[1564,202021]]', NULL);
INSERT INTO public.trials VALUES (1, 3, 0, 3000, 2.84, 1008102, '741286931825394756963157824816712349729543685354968172638475219497821563152639478', '[[1,3818424],[5,3718373],[6,3618423],[14,3217323],[170,3116313],[175,2917373],[236,2717293],[450,2716293],[470,2715293],[476,2513253],[640,2313233],[770,2113213],[1022,2014222],[1108,1914212],[1283,1914192],[1412,1815202],[1446,1813203],[1563,1813183],[1583,1812182],[1618,1715172],[1669,1712172],[1778,1611183],[2051,1412142],[2318,1311132],[2506,1212121],[2524,1010101],[2936,1008102]]', '{"archive":[{"grid":"541286931287394756963157824816712349729543685354968172637475219498821563152639478","objectives":[6,4]},{"grid":"741286291283394756965157834816712349729543685354968172438675918679821563152439427","objectives":[10,3]},{"grid":"741286931825394756963157824816712349729543685354968172638475219497821563152639478","objectives":[4,6]}],"nonDominatedShare":0.06}');
INSERT INTO public.trials VALUES (2, 0, 1, 19, 5.579, 0, '162857493534129678789643521475312986913586742628794135356478219241935867897261354', '[[1,404041],[4,202021],[19,0]]', NULL);
INSERT INTO public.trials VALUES (3, 0, 1, 11, 2.173, 0, '162857493534129678789643521475312986913586742628794135356478219241935867897261354', '[[1,202021],[11,0]]', NULL);


--
-- Name: experiments_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.experiments_key_seq', 3, true);


--
-- Name: puzzle_sets_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.puzzle_sets_key_seq', 1, true);


--
-- Name: batches batches_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_key PRIMARY KEY (experiment_key, first_trial);


--
-- Name: experiments experiments_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_id_key UNIQUE (id);


--
-- Name: experiments experiments_idempotency; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_idempotency UNIQUE (owner, idempotency_key);


--
-- Name: experiments experiments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (key);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);


--
-- Name: kysely_migration_lock kysely_migration_lock_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);


--
-- Name: kysely_migration kysely_migration_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (experiment_key);


--
-- Name: puzzle_chunks puzzle_chunks_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzle_chunks
    ADD CONSTRAINT puzzle_chunks_key PRIMARY KEY (set_key, chunk);


--
-- Name: puzzle_sets puzzle_sets_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzle_sets
    ADD CONSTRAINT puzzle_sets_id_key UNIQUE (id);


--
-- Name: puzzle_sets puzzle_sets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzle_sets
    ADD CONSTRAINT puzzle_sets_pkey PRIMARY KEY (key);


--
-- Name: trials trials_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_key PRIMARY KEY (experiment_key, trial);


--
-- Name: experiments_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX experiments_by_owner ON public.experiments USING btree (owner, key);


--
-- Name: experiments_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX experiments_by_status ON public.experiments USING btree (status);


--
-- Name: games_by_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_expiry ON public.games USING btree (expires_at);


--
-- Name: games_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_owner ON public.games USING btree (owner);


--
-- Name: puzzle_sets_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX puzzle_sets_by_owner ON public.puzzle_sets USING btree (owner, key);


--
-- Name: batches batches_experiment_key_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_experiment_key_fkey FOREIGN KEY (experiment_key) REFERENCES public.experiments(key) ON DELETE CASCADE;


--
-- Name: plans plans_experiment_key_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_experiment_key_fkey FOREIGN KEY (experiment_key) REFERENCES public.experiments(key) ON DELETE CASCADE;


--
-- Name: puzzle_chunks puzzle_chunks_set_key_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzle_chunks
    ADD CONSTRAINT puzzle_chunks_set_key_fkey FOREIGN KEY (set_key) REFERENCES public.puzzle_sets(key) ON DELETE CASCADE;


--
-- Name: trials trials_experiment_key_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_experiment_key_fkey FOREIGN KEY (experiment_key) REFERENCES public.experiments(key) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


